package khora.dcc;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import khora.api.agent.Strategy;
import khora.api.spi.Notice;
import khora.dcc.analysis.Verdict;
import khora.dcc.arbitration.Arbiter;
import khora.dcc.arbitration.Option;
import khora.dcc.metrics.MetricStore;

/** Collects quotes, calibrates them and issues budgets: down at once, and up only after a wait. */
final class Negotiator {
    /** The share of the budget that may be planned; the rest absorbs noise. */
    private static final double KEEP_SHARE = 0.9;

    /** A better choice must fit in less, or noise would flip between the two. */
    private static final double UPGRADE_SHARE = 0.8;

    private static final double UPGRADE_WAIT_SECONDS = 0.5;
    private static final double MAX_CALIBRATION = 4;
    private static final int FRAMES_TO_TRUST = 3;

    private final Consumer<Notice> notices;
    private double upgradePossibleSince = Double.NaN;

    Negotiator(Consumer<Notice> notices) {
        this.notices = notices;
    }

    void negotiate(List<AgentLink> agents, Verdict verdict, MetricStore metrics) {
        agents.forEach(agent -> collectQuotes(agent, metrics));
        List<List<Option>> options = agents.stream().map(Negotiator::calibrated).toList();
        Round round = new Round(agents, options, verdict, metrics);
        int[] cheapest = options.stream().mapToInt(Negotiator::cheapest).toArray();
        var forced = verdict.forcingCheapest();
        if (forced.isPresent()) {
            round.issue(cheapest, forced.get().advice().reason(), forced.get().source());
            return;
        }
        if (metrics.hostMs().size() < FRAMES_TO_TRUST) {
            return;
        }
        double budget = metrics.baseTargetMs() * verdict.tightening() * verdict.multiplierCap();
        double host = metrics.hostMs().median(AgentLink.FRAMES_MEASURED);
        var limiter = verdict.lowestCap().or(verdict::mostTightening);
        String source = limiter.map(Verdict.Opinion::source).orElse(ControlCore.SOURCE);
        String figures = String.format(Locale.ROOT, "a budget of %.1f ms, of which %.1f go to the host", budget, host)
                + limiter.map(opinion -> ", since " + opinion.advice().reason()).orElse("");

        int[] current = agents.stream().mapToInt(Negotiator::current).toArray();
        if (IntStream.of(current).anyMatch(choice -> choice < 0)
                || round.millis(current) > budget * KEEP_SHARE - host) {
            int[] fitting = Arbiter.best(options, budget * KEEP_SHARE - host).orElse(cheapest);
            round.issue(fitting, "the work did not fit " + figures, source);
            return;
        }
        int[] better = Arbiter.best(options, budget * UPGRADE_SHARE - host).orElse(current);
        if (round.value(better) <= round.value(current)) {
            upgradePossibleSince = Double.NaN;
        } else if (Double.isNaN(upgradePossibleSince)) {
            upgradePossibleSince = metrics.seconds();
        } else if (metrics.seconds() - upgradePossibleSince >= UPGRADE_WAIT_SECONDS) {
            round.issue(better, "there is room in " + figures, source);
        }
    }

    private void collectQuotes(AgentLink agent, MetricStore metrics) {
        try {
            agent.offered = agent.quote(metrics);
            agent.quoteFailing = false;
        } catch (Throwable e) {
            if (!agent.quoteFailing) {
                notices.accept(
                        Notice.of("alert", agent.profile().name(), "its quote failed; the last one stands: " + e));
            }
            agent.quoteFailing = true;
        }
    }

    private static int current(AgentLink agent) {
        return agent.offered.stream().map(Strategy::name).toList().indexOf(agent.granted.strategy());
    }

    /** Rescales the quotes so that the running strategy's equals its measurement. */
    private static List<Option> calibrated(AgentLink agent) {
        int current = current(agent);
        boolean measured = current >= 0 && agent.measuredMs.size() >= FRAMES_TO_TRUST;
        double quoted = measured ? agent.offered.get(current).millis() : 0;
        if (quoted > 0) {
            double ratio = agent.measuredMs.median(AgentLink.FRAMES_MEASURED) / quoted;
            agent.calibration = Math.clamp(ratio, 1 / MAX_CALIBRATION, MAX_CALIBRATION);
        }
        List<Option> options = new ArrayList<>();
        for (Strategy strategy : agent.offered) {
            options.add(new Option(
                    strategy.millis() * agent.calibration,
                    strategy.quality() * agent.profile().priority()));
        }
        return options;
    }

    private static int cheapest(List<Option> options) {
        return options.indexOf(
                options.stream().min(Comparator.comparingDouble(Option::millis)).orElseThrow());
    }

    private final class Round {
        private final List<AgentLink> agents;
        private final List<List<Option>> options;
        private final Map<String, Double> extras;

        Round(List<AgentLink> agents, List<List<Option>> options, Verdict verdict, MetricStore metrics) {
            this.agents = agents;
            this.options = options;
            this.extras = Map.of("targetMs", metrics.targetMs(), "multiplier", verdict.multiplierCap());
        }

        double millis(int[] choices) {
            return IntStream.range(0, choices.length)
                    .mapToDouble(i -> options.get(i).get(choices[i]).millis())
                    .sum();
        }

        double value(int[] choices) {
            return IntStream.range(0, choices.length)
                    .mapToDouble(i -> options.get(i).get(choices[i]).value())
                    .sum();
        }

        void issue(int[] choices, String reason, String source) {
            upgradePossibleSince = Double.NaN;
            for (int i = 0; i < choices.length; i++) {
                AgentLink agent = agents.get(i);
                if (choices[i] != current(agent)) {
                    double millis = options.get(i).get(choices[i]).millis();
                    agent.grant(new Grant(agent.offered.get(choices[i]), millis, extras, reason, source));
                }
            }
        }
    }
}
