package khora.api.agent;

import java.util.List;
import java.util.regex.Pattern;
import khora.api.schedule.Phase;

/** Who an agent is and where it sits in the frame. Immutable: each {@code with} method returns a copy. */
public final class AgentProfile {
    private static final Pattern NAME = Pattern.compile("[^\\p{Cntrl}\"\\\\]{1,64}");

    private final String name;
    private String laneKind;
    private double priority = 1;
    private Importance importance = Importance.IMPORTANT;
    private List<Phase> phases = List.of(Phase.UPDATE);
    private List<String> hardDependencies = List.of();
    private List<String> softDependencies = List.of();
    private boolean changesSimulation;
    private boolean presentationOnly;

    private AgentProfile(String name) {
        this.name = name;
        this.laneKind = name;
    }

    /** Returns the profile of an important agent of priority 1 in the update phase, whose lane kind is its name. */
    public static AgentProfile named(String name) {
        if (name.isBlank() || !NAME.matcher(name).matches()) {
            throw new IllegalArgumentException("\"" + name
                    + "\" cannot name an agent. Use 1 to 64 characters, and no quote, backslash or control character.");
        }
        return new AgentProfile(name);
    }

    /** Sets the job that the agent does, such as "render". One agent runs per kind. */
    public AgentProfile withLaneKind(String kind) {
        AgentProfile copy = copy();
        copy.laneKind = kind;
        return copy;
    }

    /** Sets the weight of the agent's quality against the others'. */
    public AgentProfile withPriority(double weight) {
        if (!(weight > 0 && Double.isFinite(weight))) {
            throw new IllegalArgumentException("The priority of " + name + " must be above 0, not " + weight + ".");
        }
        AgentProfile copy = copy();
        copy.priority = weight;
        return copy;
    }

    /** Sets how much a frame needs the agent. */
    public AgentProfile withImportance(Importance level) {
        AgentProfile copy = copy();
        copy.importance = level;
        return copy.checked();
    }

    /** Sets the phases that the agent's systems may be in. The first is their default. */
    public AgentProfile withPhases(Phase... allowed) {
        if (allowed.length == 0) {
            throw new IllegalArgumentException("The agent " + name + " needs at least one phase.");
        }
        AgentProfile copy = copy();
        copy.phases = List.of(allowed);
        return copy;
    }

    /** Sets agents or systems that this one runs after and cannot do without: if one is absent or skipped, so is it. */
    public AgentProfile withHardDependencies(String... names) {
        AgentProfile copy = copy();
        copy.hardDependencies = List.of(names);
        return copy;
    }

    /** Sets agents or systems that this one runs after if they are there. */
    public AgentProfile withSoftDependencies(String... names) {
        AgentProfile copy = copy();
        copy.softDependencies = List.of(names);
        return copy;
    }

    /** Says that the choice of strategy changes the simulation, so that only a recorded trace reproduces a run. */
    public AgentProfile withStrategiesThatChangeTheSimulation() {
        AgentProfile copy = copy();
        copy.changesSimulation = true;
        return copy.checked();
    }

    /**
     * Says that the agent only presents the simulation, which lets a heuristic make it optional. Like an optional agent, it
     * may then change nothing but transient components.
     */
    public AgentProfile withPresentationOnly() {
        AgentProfile copy = copy();
        copy.presentationOnly = true;
        return copy.checked();
    }

    /** Returns the name. */
    public String name() {
        return name;
    }

    /** Returns the lane kind. */
    public String laneKind() {
        return laneKind;
    }

    /** Returns the priority. */
    public double priority() {
        return priority;
    }

    /** Returns the importance. */
    public Importance importance() {
        return importance;
    }

    /** Returns the allowed phases. */
    public List<Phase> phases() {
        return phases;
    }

    /** Returns the hard dependencies. */
    public List<String> hardDependencies() {
        return hardDependencies;
    }

    /** Returns the soft dependencies. */
    public List<String> softDependencies() {
        return softDependencies;
    }

    /** Says whether the choice of strategy changes the simulation. */
    public boolean changesSimulation() {
        return changesSimulation;
    }

    /** Says whether the agent is optional or may be made so. */
    public boolean mayBeOptional() {
        return presentationOnly || importance == Importance.OPTIONAL;
    }

    private AgentProfile checked() {
        if (changesSimulation && mayBeOptional()) {
            throw new IllegalArgumentException(
                    "The agent " + name + " changes the simulation, so it cannot be optional. Make it important.");
        }
        return this;
    }

    private AgentProfile copy() {
        AgentProfile copy = new AgentProfile(name);
        copy.laneKind = laneKind;
        copy.priority = priority;
        copy.importance = importance;
        copy.phases = phases;
        copy.hardDependencies = hardDependencies;
        copy.softDependencies = softDependencies;
        copy.changesSimulation = changesSimulation;
        copy.presentationOnly = presentationOnly;
        return copy;
    }
}
