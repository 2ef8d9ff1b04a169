package khora.scheduler.execution;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import khora.api.schedule.Phase;
import khora.scheduler.declaration.AgentState;
import khora.scheduler.declaration.Declaration;
import khora.scheduler.declaration.Phases;
import khora.scheduler.graph.Graph;

/** A graph made ready to run: the stages of each section of the frame. Built anew when systems come or go. */
public final class Program {
    /** Where one of an agent's systems runs. */
    private record Spot(int system, int place, Stage stage, boolean onFrameThread) {}

    private final Context context;
    private final Graph graph;
    private final Map<AgentState, List<Spot>> spots = new HashMap<>();
    private final Map<Phase, List<Stage>> stagesBySection = new HashMap<>();

    /** Takes the runners in the order in which the graph numbers their systems. */
    public Program(List<Runner> runners, Graph graph, Phases phases, Context context) {
        this.context = context;
        this.graph = graph;
        List<Node> nodes = runners.stream().map(Node::new).toList();
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            node.predecessors = select(nodes, IntStream.of(graph.predecessors(i)));
            node.skippable = graph.isSkippable(i);
            node.runner.setSkippable(node.skippable);
            AgentState agent = node.runner.declaration().agent();
            if (agent != null) {
                List<String> names = agent.profile().hardDependencies();
                node.needed = select(nodes, names.stream().flatMapToInt(name -> IntStream.of(graph.named(name))));
                node.lacksDependency = names.stream().anyMatch(name -> graph.named(name).length == 0);
            }
        }
        int place = 0;
        for (Phase phase : phases.inOrder()) {
            List<Stage> stages = stagesBySection.computeIfAbsent(phases.sectionOf(phase), _ -> new ArrayList<>());
            for (List<Integer> members : graph.stages(phase)) {
                stages.add(new Stage(members.stream().map(nodes::get).toList(), context));
                for (int system : members) {
                    Declaration declared = runners.get(system).declaration();
                    if (declared.agent() != null) {
                        spots.computeIfAbsent(declared.agent(), _ -> new ArrayList<>())
                                .add(new Spot(system, place++, stages.getLast(), declared.onFrameThread()));
                    }
                }
            }
        }
    }

    private static Node[] select(List<Node> nodes, IntStream positions) {
        return positions.mapToObj(nodes::get).toArray(Node[]::new);
    }

    public int placeOf(AgentState agent) {
        return spots.containsKey(agent) ? spots.get(agent).getFirst().place() : -1;
    }

    public boolean mayOverlap(AgentState first, AgentState second) {
        return spots.containsKey(first)
                && spots.containsKey(second)
                && spots.get(first).stream()
                        .allMatch(a -> spots.getOrDefault(second, List.of()).stream()
                                .allMatch(b -> a.stage() == b.stage()
                                        && !graph.areLinked(a.system(), b.system())
                                        && !(a.onFrameThread() && b.onFrameThread())));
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
        for (Node node : stage.nodes) {
            Throwable failure = node.runner.takeFailure();
            if (failure != null) {
                context.failures().accept(node.runner.declaration(), failure);
            }
        }
    }
}
