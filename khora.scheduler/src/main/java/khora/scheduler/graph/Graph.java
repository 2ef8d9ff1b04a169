package khora.scheduler.graph;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import khora.api.schedule.Phase;
import khora.scheduler.declaration.Declaration;
import khora.scheduler.declaration.Task;

/**
 * The complete order among systems, which are named by their position in the list. Two systems of one phase that
 * conflict and that no chain of edges orders get an edge from the one declared first, so the graph stays acyclic.
 */
public final class Graph {
    private final List<Declaration> systems;
    private final Edges edges;
    private final BitSet[] predecessors;

    /** The transitive closure of {@link #predecessors}. */
    private final BitSet[] ancestors;

    public Graph(List<Declaration> systems, Edges edges) {
        this.systems = systems;
        this.edges = edges;
        predecessors = Stream.generate(BitSet::new).limit(systems.size()).toArray(BitSet[]::new);
        ancestors = Stream.generate(BitSet::new).limit(systems.size()).toArray(BitSet[]::new);
        // The game's own systems are ordered first, so that no plugin's edges can turn two of them around.
        order((int) systems.stream().filter(system -> system.group().isEmpty()).count());
        if (!systems.isEmpty() && !systems.getLast().group().isEmpty()) {
            order(systems.size());
        }
    }

    private void order(int count) {
        for (int second = 0; second < count; second++) {
            for (int first : edges.predecessors(second).get(0, count).stream().toArray()) {
                if (ancestors[first].get(second)) {
                    throw new IllegalArgumentException(
                            "\"" + systems.get(first) + "\" is to run before \"" + systems.get(second)
                                    + "\", which makes a cycle with the order of the game's own systems. Drop one of the edges.");
                }
                link(first, second);
            }
        }
        // Nearest first, so that a chain of conflicts gives a chain of edges and not an edge for every pair.
        for (int second = 1; second < count; second++) {
            for (int first = second - 1; first >= 0; first--) {
                if (!areLinked(first, second) && conflict(systems.get(first), systems.get(second))) {
                    link(first, second);
                }
            }
        }
    }

    private static boolean conflict(Declaration a, Declaration b) {
        return a.phase().equals(b.phase()) && a.access().conflictsWith(b.access());
    }

    /** Says whether one of two systems has to wait for the other. */
    public boolean areLinked(int a, int b) {
        return ancestors[a].get(b) || ancestors[b].get(a);
    }

    private void link(int first, int second) {
        predecessors[second].set(first);
        for (int other = 0; other < ancestors.length; other++) {
            if (other == second || ancestors[other].get(second)) {
                ancestors[other].or(ancestors[first]);
                ancestors[other].set(first);
            }
        }
    }

    /** Returns the systems that must have finished right before this one, of its own phase or an earlier one. */
    public int[] predecessors(int system) {
        return predecessors[system].stream().toArray();
    }

    /** Returns the systems that a name stands for. */
    public int[] named(String name) {
        return edges.named(name).stream().toArray();
    }

    /** Says whether a frame that is over budget may go without this system. */
    public boolean isSkippable(int system) {
        return edges.skippable().contains(system);
    }

    /**
     * Returns a phase's systems in <em>stages</em>, each ended by a fence: an exclusive system has one to itself. Within
     * a stage they are in an order that respects every edge and otherwise follows declaration.
     */
    public List<List<Integer>> stages(Phase phase) {
        BitSet waiting = new BitSet();
        IntStream.range(0, systems.size())
                .filter(system -> systems.get(system).phase().equals(phase))
                .forEach(waiting::set);
        List<List<Integer>> stages = new ArrayList<>();
        boolean stageIsOpen = false;
        while (!waiting.isEmpty()) {
            int next = waiting.nextSetBit(0);
            while (ancestors[next].intersects(waiting)) {
                next = waiting.nextSetBit(next + 1);
            }
            waiting.clear(next);
            boolean exclusive = systems.get(next).task() instanceof Task.Exclusive;
            if (exclusive || !stageIsOpen) {
                stages.add(new ArrayList<>());
            }
            stages.getLast().add(next);
            stageIsOpen = !exclusive;
        }
        return stages;
    }
}
