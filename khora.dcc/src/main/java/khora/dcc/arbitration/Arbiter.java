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
    /** Up to so many agents the search has the nodes that it needs to be exact. */
    public static final int EXACT_AGENTS = 12;

    static final double ROUNDING = 1e-9;

    /** Gains below this share are not searched for; with values proportional to costs there would be no end of them. */
    private static final double NEGLIGIBLE = 1e-7;

    private static final long EXACT_NODES = 20_000_000;

    /** Beyond a dozen agents, the nodes times the agents: a few milliseconds of search. */
    private static final long BOUNDED_EFFORT = 400_000;

    private final List<List<Option>> agents;
    private final Cost limit;
    private final Makespan makespan;
    private final int[] limited;
    private final Steps[] steps = new Steps[Cost.RESOURCES];
    private final int[] choice;

    /** The times of {@link #choice}, and of the quickest option of each agent that has not chosen. */
    private final double[] millis;

    private final double[][] roomAt;
    private int @Nullable [] best;
    private double bestValue = Double.NEGATIVE_INFINITY;
    private long nodesLeft;

    private Arbiter(List<List<Option>> agents, Cost limit, Makespan makespan) {
        this.agents = agents;
        this.limit = limit;
        this.makespan = makespan;
        limited = IntStream.range(0, Cost.RESOURCES)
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
        for (int resource : limited) {
            steps[resource] = new Steps(agents, (agent, cost) -> weight(agent, cost, resource));
            roomAt[0][resource] = limit.of(resource);
        }
        nodesLeft = agents.size() <= EXACT_AGENTS ? EXACT_NODES : BOUNDED_EFFORT / agents.size();
    }

    /** Returns the position of each agent's option in the most valuable choice that fits, if any does. */
    public static Optional<int[]> best(List<List<Option>> agents, Cost limit, Makespan makespan) {
        Arbiter arbiter = new Arbiter(agents, limit, makespan);
        arbiter.beGreedy();
        arbiter.search(0, 0);
        return Optional.ofNullable(arbiter.best);
    }

    /** Says whether a choice is within the limits. */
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

    /** Weighs an option by the shares of the limits that it takes, and takes each upgrade that still fits. */
    private void beGreedy() {
        Steps blended = new Steps(
                agents,
                (agent, cost) -> IntStream.of(limited)
                        .mapToDouble(resource ->
                                weight(agent, cost, resource) / Math.clamp(limit.of(resource), ROUNDING, 1e18))
                        .sum());
        int[] greedy = Stream.of(blended.starts).mapToInt(Steps.Step::option).toArray();
        if (!fits(agents, greedy, limit, makespan)) {
            return;
        }
        for (Steps.Step step : blended.upgrades) {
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
            for (int resource : limited) {
                roomAt[agent + 1][resource] = roomAt[agent][resource] - weight(agent, cost, resource);
            }
            search(agent + 1, value + options.get(i).value());
        }
        millis[agent] = quickest;
    }

    private boolean isPromising(int agent, double value) {
        double toBeat = best == null ? bestValue : bestValue + NEGLIGIBLE * Math.abs(bestValue);
        for (int resource : limited) {
            if (value + steps[resource].bound(agent, roomAt[agent][resource]) <= toBeat) {
                return false;
            }
        }
        return makespan.isSum() || makespan.of(millis) <= limit.millis() + ROUNDING;
    }
}
