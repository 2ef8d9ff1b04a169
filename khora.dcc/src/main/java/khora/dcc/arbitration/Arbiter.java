package khora.dcc.arbitration;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Picks one option per agent for the most value within the limits: a multiple-choice knapsack in three dimensions. A
 * greedy pass gives a good answer, and branch and bound then proves or improves it. The search is cut off by a count of
 * nodes, never by a clock, so the same input always gives the same answer.
 */
public final class Arbiter {
    /** The search is exact for up to this many agents, unless it exceeds {@link #EXACT_NODES}. */
    public static final int EXACT_AGENTS = 12;

    static final double ROUNDING = 1e-9;

    /**
     * A branch must promise at least this relative gain. Otherwise values that are proportional to costs would give
     * countless near-ties to search.
     */
    private static final double MIN_GAIN = 1e-7;

    private static final long EXACT_NODES = 20_000_000;

    /** With more agents, the limit on nodes times agents. It amounts to a few milliseconds of search. */
    private static final long APPROXIMATE_EFFORT = 400_000;

    /**
     * A strategy as the arbiter sees it.
     *
     * @param value its quality times its agent's priority
     */
    public record Option(Cost cost, double value) {}

    private final List<List<Option>> agents;
    private final Cost limit;
    private final Makespan makespan;
    private final int[] limitedResources;
    private final LinearRelaxation[] relaxations = new LinearRelaxation[Cost.RESOURCES];
    private final int[] choice;

    /** Each agent's time in the branch being searched. An agent that has not chosen yet has its fastest option's. */
    private final double[] millis;

    /** How much of each resource is left at each depth of the search. */
    private final double[][] roomAt;

    private int @Nullable [] best;
    private double bestValue = Double.NEGATIVE_INFINITY;
    private long nodesLeft;

    private Arbiter(List<List<Option>> agents, Cost limit, Makespan makespan, boolean exact) {
        this.agents = agents;
        this.limit = limit;
        this.makespan = makespan;
        limitedResources = IntStream.range(0, Cost.RESOURCES)
                .filter(resource -> resource == Cost.TIME || Double.isFinite(limit.of(resource)))
                .toArray();
        choice = new int[agents.size()];
        millis = agents.stream()
                .mapToDouble(options -> options.stream()
                        .mapToDouble(option -> option.cost().millis())
                        .min()
                        .orElseThrow())
                .toArray();
        roomAt = new double[agents.size() + 1][Cost.RESOURCES];
        for (int resource : limitedResources) {
            relaxations[resource] = new LinearRelaxation(agents, (agent, cost) -> weight(agent, cost, resource));
            roomAt[0][resource] = limit.of(resource);
        }
        nodesLeft = exact && agents.size() <= EXACT_AGENTS ? EXACT_NODES : APPROXIMATE_EFFORT / agents.size();
    }

    /** Returns the position of each agent's option in the most valuable choice that fits, if any does. */
    public static Optional<int[]> best(List<List<Option>> agents, Cost limit, Makespan makespan) {
        return best(agents, limit, makespan, true);
    }

    /** Does the same. Unless it is to be exact, the search has the effort of one for many agents. */
    public static Optional<int[]> best(List<List<Option>> agents, Cost limit, Makespan makespan, boolean exact) {
        Arbiter arbiter = new Arbiter(agents, limit, makespan, exact);
        arbiter.solveGreedily();
        arbiter.search(0, 0);
        return Optional.ofNullable(arbiter.best);
    }

    /** Returns whether a choice is within the limits. */
    public static boolean fits(List<List<Option>> agents, int[] choices, Cost limit, Makespan makespan) {
        double[] times = new double[choices.length];
        double memory = 0;
        double vram = 0;
        for (int agent = 0; agent < choices.length; agent++) {
            Cost cost = agents.get(agent).get(choices[agent]).cost();
            times[agent] = cost.millis();
            memory += cost.memoryBytes();
            vram += cost.vramBytes();
        }
        return memory <= limit.memoryBytes()
                && vram <= limit.vramBytes()
                && makespan.of(times) <= limit.millis() + ROUNDING;
    }

    public static double value(List<List<Option>> agents, int[] choices) {
        return IntStream.range(0, choices.length)
                .mapToDouble(agent -> agents.get(agent).get(choices[agent]).value())
                .sum();
    }

    private double weight(int agent, Cost cost, int resource) {
        return cost.of(resource) * (resource == Cost.TIME ? makespan.leastShare(agent) : 1);
    }

    /**
     * Finds a first answer. An option's weight is the sum of its shares of the limits. Starting from the lightest
     * options, it takes every upgrade that still fits, in order of value per weight.
     */
    private void solveGreedily() {
        LinearRelaxation blended = new LinearRelaxation(
                agents,
                (agent, cost) -> IntStream.of(limitedResources)
                        .mapToDouble(resource ->
                                weight(agent, cost, resource) / Math.clamp(limit.of(resource), ROUNDING, 1e18))
                        .sum());
        int[] greedy = Stream.of(blended.starts)
                .mapToInt(LinearRelaxation.Step::option)
                .toArray();
        if (!fits(agents, greedy, limit, makespan)) {
            return;
        }
        for (LinearRelaxation.Step step : blended.upgrades) {
            int before = greedy[step.agent()];
            greedy[step.agent()] = step.option();
            List<Option> options = agents.get(step.agent());
            if (options.get(step.option()).value() < options.get(before).value()
                    || !fits(agents, greedy, limit, makespan)) {
                greedy[step.agent()] = before;
            }
        }
        best = greedy;
        bestValue = value(agents, greedy);
    }

    private void search(int agent, double value) {
        if (nodesLeft-- <= 0 || !isPromising(agent, value)) {
            return;
        }
        if (agent == choice.length) {
            best = choice.clone();
            bestValue = value;
            return;
        }
        double quickest = millis[agent];
        List<Option> options = agents.get(agent);
        for (int i = options.size() - 1; i >= 0; i--) {
            Cost cost = options.get(i).cost();
            choice[agent] = i;
            millis[agent] = cost.millis();
            for (int resource : limitedResources) {
                roomAt[agent + 1][resource] = roomAt[agent][resource] - weight(agent, cost, resource);
            }
            search(agent + 1, value + options.get(i).value());
        }
        millis[agent] = quickest;
    }

    /** Returns whether this branch can still fit, and its upper bound beats the best choice so far. */
    private boolean isPromising(int agent, double value) {
        double toBeat = best == null ? bestValue : bestValue + MIN_GAIN * Math.abs(bestValue);
        for (int resource : limitedResources) {
            if (value + relaxations[resource].bound(agent, roomAt[agent][resource]) <= toBeat) {
                return false;
            }
        }
        return makespan.isSum() || makespan.of(millis) <= limit.millis() + ROUNDING;
    }
}
