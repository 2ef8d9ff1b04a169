package khora.scheduler.graph;

import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import khora.api.agent.AgentProfile;
import khora.scheduler.declaration.Declaration;

/** The systems that timing may skip: those of optional agents, and of agents that depend hard on skippable ones. */
final class Skippable {
    private final BitSet members = new BitSet();

    /** Throws if one of them changes the simulation, which would then follow the speed of the machine. */
    Skippable(List<Declaration> systems, Function<String, BitSet> named) {
        for (int known = -1; known != members.cardinality(); ) {
            known = members.cardinality();
            for (int i = members.nextClearBit(0); i < systems.size(); i = members.nextClearBit(i + 1)) {
                Declaration system = systems.get(i);
                members.set(
                        i,
                        system.agent() != null && joins(system, system.agent().profile(), named));
            }
        }
    }

    private boolean joins(Declaration system, AgentProfile agent, Function<String, BitSet> named) {
        for (String dependency : agent.hardDependencies()) {
            if (!named.apply(dependency).intersects(members)) {
                continue;
            }
            if (agent.changesSimulation() || system.access().changesSimulation()) {
                throw new IllegalArgumentException("The system \"" + system
                        + "\" changes the simulation, but its agent "
                        + agent.name() + " depends hard on \"" + dependency + "\", which timing may skip. Make the"
                        + " dependency soft, or its agent important.");
            }
            return true;
        }
        return agent.mayBeOptional();
    }

    boolean contains(int system) {
        return members.get(system);
    }
}
