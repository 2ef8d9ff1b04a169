package khora.dcc.simulator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import khora.api.agent.Strategy;
import khora.dcc.arbitration.Arbiter;
import khora.dcc.arbitration.Arbiter.Option;
import khora.dcc.arbitration.Cost;

/**
 * The best possible policy, which a simulated run is scored against. It knows the true steady costs, switches for
 * nothing, and picks the highest quality that fits even with the worst noise. It does all amortised work, and takes the
 * hardware's speed as the run has left it.
 */
final class Oracle {
    /** A continuous strategy is tried at the ends of this many equal parts of its range. */
    private static final int LEVEL_STEPS = 16;

    private final Scenario scenario;
    private final List<VirtualAgent> agents;
    private double[] lastLoads = {};
    private double lastQuality;

    Oracle(Scenario scenario, List<VirtualAgent> agents) {
        this.scenario = scenario;
        this.agents = agents;
    }

    double quality(Moment moment, double slowdown) {
        double host = scenario.hostMs(moment) * slowdown;
        double factor = (1 + scenario.noise) * slowdown * (1 + scenario.gpuShare.at(moment.seconds()));
        double[] loads = DoubleStream.concat(
                        DoubleStream.of(host, factor, moment.row()),
                        scenario.agents.stream()
                                .mapToDouble(agent -> agent.load().at(moment.seconds())))
                .toArray();
        if (!Arrays.equals(loads, lastLoads)) {
            List<List<Option>> options =
                    agents.stream().map(agent -> options(agent, moment, factor)).toList();
            Cost limit =
                    new Cost(1e3 / scenario.fps(moment) - host, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
            lastLoads = loads;
            lastQuality = Arbiter.best(options, limit, scenario.makespan)
                    .map(choice -> Arbiter.value(options, choice))
                    .orElseGet(() -> options.stream()
                            .mapToDouble(each -> Collections.min(
                                            each,
                                            Comparator.comparingDouble(
                                                    option -> option.cost().millis()))
                                    .value())
                            .sum());
        }
        return lastQuality;
    }

    private static List<Option> options(VirtualAgent agent, Moment moment, double factor) {
        if (!agent.isPresent()) {
            return List.of(new Option(Cost.ofTime(0), 0));
        }
        List<Option> options = new ArrayList<>();
        for (Strategy quote : agent.quotes()) {
            int index = agent.script.indexOf(quote.name());
            for (int step = 0; step <= (quote.isContinuous() ? LEVEL_STEPS : 0); step++) {
                Strategy at = quote.at(quote.minLevel() + (quote.maxLevel() - quote.minLevel()) * step / LEVEL_STEPS);
                options.add(new Option(
                        Cost.ofTime(Math.max(0, agent.trueMs(index, at.level(), moment)) * factor),
                        agent.script.profile().priority() * at.quality()));
            }
        }
        return options;
    }
}
