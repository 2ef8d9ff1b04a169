package khora.scheduler;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import khora.api.ecs.Registration;
import khora.api.schedule.Phase;
import khora.api.spi.Attachment;
import khora.api.spi.Owner;
import khora.api.spi.ScheduleState;
import khora.scheduler.declaration.AgentState;
import khora.scheduler.declaration.PhaseOrder;
import khora.scheduler.declaration.SystemDeclaration;
import khora.scheduler.execution.ChunkPolicy;
import khora.scheduler.execution.CompiledSchedule;
import khora.scheduler.execution.ExecutionContext;
import khora.scheduler.execution.SystemRunner;
import khora.scheduler.graph.DependencyGraph;
import khora.scheduler.graph.ExplicitEdges;
import org.jspecify.annotations.Nullable;

/**
 * The systems, agents and phases that are registered with a scheduler, and the schedule compiled from them. Only the
 * frame thread uses it.
 *
 * <p>Each change is validated before it is applied, so a refused change leaves everything as it was. An accepted change
 * discards the compiled schedule, which is rebuilt when it is next needed.
 */
final class SystemRegistry {
    private final ExecutionContext context;
    private final ScheduleState state;
    private final ModeTransitions modes;
    private final ModeSpelling spelling;
    private final ChunkPolicy chunkPolicy;
    private final PhaseOrder phases = new PhaseOrder();
    private final List<SystemRunner> runners = new ArrayList<>();
    private final List<AgentState> agents = new ArrayList<>();
    /** An edge may name a system that has been removed, but a name that never existed is treated as a typo. */
    private final Set<String> namesEverSeen = new HashSet<>();

    boolean ignoresUnknownEdges;

    private @Nullable CompiledSchedule compiled;
    private boolean inFrame;
    private boolean closed;

    SystemRegistry(
            ExecutionContext context,
            ScheduleState state,
            ModeTransitions modes,
            ModeSpelling spelling,
            ChunkPolicy chunkPolicy) {
        this.state = state;
        this.modes = modes;
        this.spelling = spelling;
        this.context = context;
        this.chunkPolicy = chunkPolicy;
    }

    Registration add(SystemDeclaration system, Owner owner) {
        requireOpen("Adding the system \"" + system + "\"");
        requirePresent(system.agent());
        phases.indexOf(system.phase());
        if (system.isAmortised() && phases.sectionOf(system.phase()).equals(Phase.SIMULATE)) {
            throw new IllegalArgumentException("The system \"" + system + "\" is amortised, so it cannot be in "
                    + system.phase() + ", which runs in fixed steps. Put it in(Phase.UPDATE).");
        }
        boolean isItsAgent =
                system.agent() != null && system.agent().profile().name().equals(system.name());
        if (runners.stream().anyMatch(runner -> runner.declaration().name().equals(system.name()))
                || (hasAgent(system.name()) && !isItsAgent)) {
            throw nameTaken(system.name());
        }
        List<SystemDeclaration> all = new ArrayList<>(declarations());
        all.add(system);
        all.sort(Comparator.comparing(SystemDeclaration::group));
        // These are built only to validate the new system: their constructors throw if it makes the schedule invalid.
        ExplicitEdges edges = new ExplicitEdges(all, phases);
        if (!all.getLast().group().isEmpty()) {
            var _ = new DependencyGraph(all, edges);
        }
        SystemRunner runner = owner.call(() -> new SystemRunner(
                system,
                owner,
                context.host(),
                context.frame(),
                chunkPolicy,
                context.pool().size()));
        insert(runner, runners.size());
        namesEverSeen.add(system.name());
        keepResults(system);
        spelling.declarationsChanged();
        Registration registration = owner.add(new SystemAttachment(runner));
        return () -> {
            if (runners.contains(runner)) {
                registration.close();
                // An agent that leaves keeps its results for its next version, but a system that is closed has ended.
                for (int i = 0; i < system.reductions().size(); i++) {
                    system.reductions().get(i).withdrawResult(system.name() + "#" + i);
                }
                declarations().forEach(this::keepResults);
            }
        };
    }

    private void insert(SystemRunner runner, int position) {
        runners.add(Math.min(position, runners.size()), runner);
        runners.sort(Comparator.comparing(each -> each.declaration().group()));
        invalidate();
    }

    /** A detached system keeps its connection to the world, and goes back to the place that it had among the others. */
    private final class SystemAttachment implements Attachment {
        private final SystemRunner runner;

        /** It is negative if the system was gone already, with its agent or with the scheduler. */
        private int position;

        SystemAttachment(SystemRunner runner) {
            this.runner = runner;
        }

        @Override
        public void detach() {
            position = runners.indexOf(runner);
            if (position >= 0) {
                requireBetweenFrames("Removing a system");
                runners.remove(position);
                invalidate();
            }
        }

        @Override
        public void attach() {
            if (position >= 0) {
                insert(runner, position);
            }
        }

        @Override
        public void release() {
            if (position >= 0) {
                runner.close();
            }
        }
    }

    private void keepResults(SystemDeclaration system) {
        for (int i = 0; i < system.reductions().size(); i++) {
            system.reductions().get(i).keepResultIn(state, system.name() + "#" + i);
        }
    }

    Registration add(ModeTransitions.Action action) {
        requireOpen("Adding " + action.name());
        AgentState agent = action.agent();
        requirePresent(agent);
        if (agent != null && agent.profile().mayBeOptional()) {
            throw new IllegalArgumentException(
                    "The agent " + agent.profile().name() + " is optional, so it cannot have the whole world in "
                            + action.name() + ". Compare mode() from frame to frame instead.");
        }
        spelling.declarationsChanged();
        return modes.add(action);
    }

    private void requirePresent(@Nullable AgentState agent) {
        if (agent != null && !agents.contains(agent)) {
            throw new IllegalStateException("The agent " + agent.profile().name() + " has left and can add no system.");
        }
    }

    /** Returns each mode that a system or an action names, with the first that does. */
    Map<String, String> usersByMode() {
        Map<String, String> users = new TreeMap<>();
        declarations().forEach(system -> system.modes().forEach(mode -> users.putIfAbsent(mode, system.name())));
        modes.actions().forEach(action -> users.putIfAbsent(action.mode(), action.name()));
        return users;
    }

    boolean isRegistered(AgentState agent) {
        return agents.contains(agent);
    }

    void addAgent(AgentState agent) {
        String name = agent.profile().name();
        requireOpen("Adding the agent " + name);
        if (hasAgent(name) || declarations().stream().anyMatch(system -> system.matchesName(name))) {
            throw nameTaken(name);
        }
        agent.profile().phases().forEach(phases::indexOf);
        agents.add(agent);
        namesEverSeen.add(name);
    }

    void removeAgent(AgentState agent) {
        remove(runner -> runner.declaration().agent() == agent);
        modes.remove(action -> action.agent() == agent);
        agents.remove(agent);
    }

    private boolean hasAgent(String name) {
        return agents.stream().anyMatch(agent -> agent.profile().name().equals(name));
    }

    private static IllegalArgumentException nameTaken(String name) {
        return new IllegalArgumentException(
                "There is a system or an agent called \"" + name + "\" already. Choose another name.");
    }

    void close() {
        requireBetweenFrames("Closing the scheduler");
        remove(_ -> true);
        modes.remove(_ -> true);
        closed = true;
    }

    private void remove(Predicate<SystemRunner> unwanted) {
        if (runners.stream().noneMatch(unwanted)) {
            return;
        }
        requireBetweenFrames("Removing a system");
        runners.stream().filter(unwanted).forEach(SystemRunner::close);
        runners.removeIf(unwanted);
        invalidate();
    }

    Phase addPhase(Phase anchor, boolean after, String name, Owner owner) {
        requireOpen("Adding the phase \"" + name + "\"");
        invalidate();
        Phase phase = phases.insert(anchor, after, name);
        owner.add(new Attachment() {
            private Runnable restoreOrder = () -> {};

            @Override
            public void detach() {
                restoreOrder = phases.disown(phase);
            }

            @Override
            public void attach() {
                restoreOrder.run();
                invalidate();
            }

            @Override
            public void release() {
                if (!isInUse(phase)) {
                    phases.removeIfDisowned(phase);
                    invalidate();
                }
            }
        });
        return phase;
    }

    private boolean isInUse(Phase phase) {
        return declarations().stream().anyMatch(system -> system.phase().equals(phase))
                || agents.stream().anyMatch(agent -> agent.profile().phases().contains(phase));
    }

    /** Discards the compiled schedule. */
    void invalidate() {
        compiled = null;
        context.pool().clearSource();
    }

    private List<SystemDeclaration> declarations() {
        return runners.stream().map(SystemRunner::declaration).toList();
    }

    /** Returns the compiled schedule, and builds it first if anything has changed. */
    CompiledSchedule compiled() {
        if (compiled == null) {
            List<SystemDeclaration> systems = declarations();
            ExplicitEdges edges = new ExplicitEdges(systems, phases);
            if (!ignoresUnknownEdges) {
                edges.requireKnown(namesEverSeen);
            }
            compiled = new CompiledSchedule(runners, new DependencyGraph(systems, edges), phases, context);
        }
        return compiled;
    }

    CompiledSchedule beginFrame() {
        CompiledSchedule current = compiled();
        inFrame = true;
        current.beginFrame();
        for (int i = 0; i < agents.size(); i++) {
            agents.get(i).beginFrame();
        }
        return current;
    }

    boolean isInFrame() {
        return inFrame;
    }

    /** Does what {@link #beginFrame} does, for a pass that is no new frame. */
    CompiledSchedule beginPass() {
        CompiledSchedule current = compiled();
        inFrame = true;
        return current;
    }

    /** Returns the systems. Do not change the list. */
    List<SystemRunner> runners() {
        return runners;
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
