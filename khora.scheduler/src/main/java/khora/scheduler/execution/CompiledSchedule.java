package khora.scheduler.execution;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import khora.api.schedule.Phase;
import khora.scheduler.declaration.AgentState;
import khora.scheduler.declaration.PhaseOrder;
import khora.scheduler.declaration.SystemDeclaration;
import khora.scheduler.graph.DependencyGraph;

/**
 * The dependency graph in runnable form: a list of stages for each section of the frame. It is rebuilt whenever the
 * schedule changes.
 */
public final class CompiledSchedule {
    /** Where one of an agent's systems runs: its index in the graph, its place in the serial order, and its stage. */
    private record Placement(int system, int place, Stage stage, boolean onFrameThread) {}

    private final ExecutionContext context;
    private final DependencyGraph graph;
    private final Amortiser[] amortisers;
    private final Map<AgentState, List<Placement>> placements = new HashMap<>();
    private final Map<Phase, List<Stage>> stagesBySection = new HashMap<>();

    /** Builds the nodes and stages. The runners must be in the same order as the graph's systems. */
    public CompiledSchedule(
            List<SystemRunner> runners, DependencyGraph graph, PhaseOrder phases, ExecutionContext context) {
        this.context = context;
        this.graph = graph;
        amortisers = runners.stream()
                .map(SystemRunner::amortiser)
                .filter(Objects::nonNull)
                .toArray(Amortiser[]::new);
        List<SystemNode> nodes = runners.stream().map(SystemNode::new).toList();
        for (int i = 0; i < nodes.size(); i++) {
            SystemNode node = nodes.get(i);
            node.predecessors = select(nodes, IntStream.of(graph.predecessors(i)));
            // Timing decides whether an amortised system reaches a block that throws, as it does for a skippable one.
            node.skippable = graph.isSkippable(i) || node.runner.declaration().isAmortised();
            node.runner.setSkippable(node.skippable);
            SystemDeclaration declared = node.runner.declaration();
            boolean renders = phases.sectionOf(declared.phase()).equals(Phase.RENDER);
            node.draws =
                    renders && (node.runner.port() == null || !declared.access().changesSimulation());
            node.simulates = !node.skippable && !node.draws;
            AgentState agent = node.runner.declaration().agent();
            if (agent != null) {
                List<String> names = agent.profile().hardDependencies();
                node.hardDependencies =
                        select(nodes, names.stream().flatMapToInt(name -> IntStream.of(graph.named(name))));
                node.lacksDependency = names.stream().anyMatch(name -> graph.named(name).length == 0);
            }
        }
        int place = 0;
        for (Phase phase : phases.inOrder()) {
            List<Stage> stages = stagesBySection.computeIfAbsent(phases.sectionOf(phase), _ -> new ArrayList<>());
            for (List<Integer> members : graph.stages(phase)) {
                stages.add(new Stage(members.stream().map(nodes::get).toList(), context));
                for (int system : members) {
                    SystemDeclaration declared = runners.get(system).declaration();
                    if (declared.agent() != null) {
                        placements
                                .computeIfAbsent(declared.agent(), _ -> new ArrayList<>())
                                .add(new Placement(system, place++, stages.getLast(), declared.onFrameThread()));
                    }
                }
            }
        }
    }

    private static SystemNode[] select(List<SystemNode> nodes, IntStream positions) {
        return positions.mapToObj(nodes::get).toArray(SystemNode[]::new);
    }

    public int placeOf(AgentState agent) {
        return placements.containsKey(agent) ? placements.get(agent).getFirst().place() : -1;
    }

    public boolean mayOverlap(AgentState first, AgentState second) {
        return placements.containsKey(first)
                && placements.containsKey(second)
                && placements.get(first).stream()
                        .allMatch(a -> placements.getOrDefault(second, List.of()).stream()
                                .allMatch(b -> a.stage() == b.stage()
                                        && !graph.areOrdered(a.system(), b.system())
                                        && !(a.onFrameThread() && b.onFrameThread())));
    }

    /** Lets the amortised systems learn how the last frame ended. */
    public void beginFrame() {
        for (Amortiser amortiser : amortisers) {
            amortiser.learnRestOfFrame();
        }
    }

    /** Runs a built-in phase together with those that were added around it. */
    public void run(Phase section) {
        List<Stage> stages = stagesBySection.getOrDefault(section, List.of());
        for (int i = 0; i < stages.size(); i++) {
            stages.get(i).run();
            if (context.frame().anyFailed) {
                reportFailures(stages.get(i));
            }
        }
    }

    private void reportFailures(Stage stage) {
        for (SystemNode node : stage.nodes) {
            Throwable failure = node.runner.takeFailure();
            if (failure != null) {
                context.failures().accept(node.runner.declaration(), failure);
            }
        }
    }
}
