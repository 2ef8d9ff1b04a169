package khora.scheduler;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import khora.api.ecs.Registration;
import khora.api.schedule.Phase;
import khora.scheduler.declaration.AgentState;
import khora.scheduler.declaration.Declaration;
import khora.scheduler.declaration.Phases;
import khora.scheduler.execution.Chunking;
import khora.scheduler.execution.Context;
import khora.scheduler.execution.Program;
import khora.scheduler.execution.Runner;
import khora.scheduler.graph.Edges;
import khora.scheduler.graph.Graph;
import org.jspecify.annotations.Nullable;

/** The systems and agents that are in the schedule now. A change that is refused leaves them as they were. */
final class Systems {
    private final Context context;
    private final Chunking chunking;
    private final Phases phases = new Phases();
    private final List<Runner> runners = new ArrayList<>();
    private final List<AgentState> agents = new ArrayList<>();
    private final Set<String> namesEverSeen = new HashSet<>();

    private @Nullable Program program;
    private boolean inFrame;
    private boolean closed;

    Systems(Context context, Chunking chunking) {
        this.context = context;
        this.chunking = chunking;
    }

    Registration add(Declaration system) {
        requireOpen("Adding the system \"" + system + "\"");
        if (system.agent() != null && !agents.contains(system.agent())) {
            throw new IllegalStateException(
                    "The agent " + system.agent().profile().name() + " has left and can add no system.");
        }
        phases.indexOf(system.phase());
        boolean isItsAgent =
                system.agent() != null && system.agent().profile().name().equals(system.name());
        if (runners.stream().anyMatch(runner -> runner.declaration().name().equals(system.name()))
                || (hasAgent(system.name()) && !isItsAgent)) {
            throw taken(system.name());
        }
        List<Declaration> all = new ArrayList<>(declarations());
        all.add(system);
        all.sort(Comparator.comparing(Declaration::group));
        Edges edges = new Edges(all, phases);
        if (!all.getLast().group().isEmpty()) {
            var _ = new Graph(all, edges);
        }
        Runner runner = new Runner(
                system,
                context.host(),
                context.frame(),
                chunking,
                context.crew().size());
        runners.add(runner);
        runners.sort(Comparator.comparing(each -> each.declaration().group()));
        namesEverSeen.add(system.name());
        outdate();
        return () -> remove(candidate -> candidate == runner);
    }

    boolean isSeated(AgentState agent) {
        return agents.contains(agent);
    }

    void addAgent(AgentState agent) {
        String name = agent.profile().name();
        requireOpen("Adding the agent " + name);
        if (hasAgent(name) || declarations().stream().anyMatch(system -> system.answersTo(name))) {
            throw taken(name);
        }
        agent.profile().phases().forEach(phases::indexOf);
        agents.add(agent);
        namesEverSeen.add(name);
    }

    void removeAgent(AgentState agent) {
        remove(runner -> runner.declaration().agent() == agent);
        agents.remove(agent);
    }

    private boolean hasAgent(String name) {
        return agents.stream().anyMatch(agent -> agent.profile().name().equals(name));
    }

    private static IllegalArgumentException taken(String name) {
        return new IllegalArgumentException(
                "There is a system or an agent called \"" + name + "\" already. Choose another name.");
    }

    void close() {
        requireBetweenFrames("Closing the scheduler");
        remove(_ -> true);
        closed = true;
    }

    private void remove(Predicate<Runner> unwanted) {
        if (runners.stream().noneMatch(unwanted)) {
            return;
        }
        requireBetweenFrames("Removing a system");
        runners.stream().filter(unwanted).forEach(Runner::close);
        runners.removeIf(unwanted);
        outdate();
    }

    Phase addPhase(Phase anchor, boolean after, String name) {
        requireOpen("Adding the phase \"" + name + "\"");
        outdate();
        return phases.insert(anchor, after, name);
    }

    void outdate() {
        program = null;
        context.crew().forget();
    }

    private List<Declaration> declarations() {
        return runners.stream().map(Runner::declaration).toList();
    }

    Program program() {
        if (program == null) {
            List<Declaration> systems = declarations();
            Edges edges = new Edges(systems, phases);
            edges.requireKnown(namesEverSeen);
            program = new Program(runners, new Graph(systems, edges), phases, context);
        }
        return program;
    }

    Program beginFrame() {
        Program current = program();
        inFrame = true;
        for (int i = 0; i < agents.size(); i++) {
            agents.get(i).beginFrame();
        }
        return current;
    }

    void endFrame() {
        inFrame = false;
    }

    private void requireOpen(String change) {
        if (closed) {
            throw new IllegalStateException(change + " came too late: the scheduler is closed.");
        }
        requireBetweenFrames(change);
    }

    private void requireBetweenFrames(String change) {
        if (inFrame) {
            throw new IllegalStateException(change + " must wait for the end of the frame. Do it in Schedule.post.");
        }
    }
}
