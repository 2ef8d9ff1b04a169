package khora.dcc.simulator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import khora.api.control.Metric;
import khora.api.spi.Decision;
import khora.api.spi.Notice;
import khora.dcc.capture.Activity;
import khora.formats.timeline.Timeline;
import org.jspecify.annotations.Nullable;

/** Collects the frames and the events of a simulated run, and makes its {@link Outcome} of them. */
final class RunLog {
    /**
     * A frame, with the figures that only the CSV shows. The arrays follow the scenario's agents, and NaN is no figure.
     */
    static final class LoggedFrame {
        final Outcome.Frame frame;
        final boolean late;
        private final double[] millis;
        private final double[] levels;
        private final Map<Metric, Double> readings;

        private LoggedFrame(
                Outcome.Frame frame, boolean late, double[] millis, double[] levels, Map<Metric, Double> readings) {
            this.frame = frame;
            this.late = late;
            this.millis = millis;
            this.levels = levels;
            this.readings = readings;
        }

        Timeline.Row row(List<String> agents) {
            Timeline.Figures figures = new Timeline.Figures(new HashMap<>(), new HashMap<>(), new HashMap<>());
            for (int i = 0; i < agents.size(); i++) {
                if (!Double.isNaN(millis[i])) {
                    figures.millis().put(agents.get(i), millis[i]);
                }
                if (!Double.isNaN(levels[i])) {
                    figures.levels().put(agents.get(i), levels[i]);
                }
            }
            readings.forEach((metric, value) -> figures.readings().put(metric.name(), value));
            return new Timeline.Row(
                    frame.seconds(),
                    frame.targetMs(),
                    frame.workMs(),
                    frame.multiplier(),
                    agents.stream()
                            .map(agent -> frame.strategies().getOrDefault(agent, ""))
                            .toList(),
                    figures);
        }
    }

    /** An event, with the figures that only the report shows. */
    record LoggedEvent(
            Outcome.Event event,
            @Nullable Object from,
            @Nullable Object to,
            @Nullable Decision decision) {}

    private final List<VirtualAgent> agents;
    private final List<LoggedFrame> frames = new ArrayList<>();
    private final List<LoggedEvent> events = new ArrayList<>();
    private final Set<String> estimatesUsed = new LinkedHashSet<>();
    private int estimatedFrames;

    // Frames share these for as long as they stay the same.
    private Map<String, String> strategies = Map.of();
    private double[] levels = {};

    RunLog(List<VirtualAgent> agents) {
        this.agents = agents;
    }

    void addEvent(double seconds, Notice notice) {
        events.add(new LoggedEvent(
                new Outcome.Event(seconds, notice.type().toString(), notice.subject(), notice.reason()),
                notice.from(),
                notice.to(),
                notice.decision()));
    }

    /**
     * Counts quality as the engine does: an agent that was skipped has none, and amortised work counts for the share
     * that was done.
     */
    void addFrame(
            double seconds,
            double targetMs,
            double multiplier,
            VirtualScheduler.Result result,
            double oracleQuality,
            Map<Metric, Double> readings) {
        Map<String, String> names = new LinkedHashMap<>();
        double[] millis = new double[agents.size()];
        double[] latestLevels = new double[agents.size()];
        double quality = 0;
        boolean estimated = false;
        for (int i = 0; i < millis.length; i++) {
            VirtualAgent agent = agents.get(i);
            VirtualAgent.Work work = result.agents().get(i);
            millis[i] = agent.isPresent() ? work.millis() : Double.NaN;
            latestLevels[i] = agent.isPresent() && agent.grant().quote().isContinuous()
                    ? agent.grant().level()
                    : Double.NaN;
            if (agent.isPresent()) {
                names.put(agent.name(), agent.grant().strategy());
                quality += work.activity() == Activity.SKIPPED
                        ? 0
                        : agent.script.profile().priority()
                                * agent.grant().quote().quality()
                                * work.shareDone();
                if (agent.strategy().estimated() && work.activity() != Activity.IDLE) {
                    estimated = true;
                    estimatesUsed.add(agent.grant().strategy() + " of " + agent.name());
                }
            }
        }
        estimatedFrames += estimated ? 1 : 0;
        strategies = names.equals(strategies) ? strategies : Collections.unmodifiableMap(names);
        levels = Arrays.equals(levels, latestLevels) ? levels : latestLevels;
        frames.add(new LoggedFrame(
                new Outcome.Frame(seconds, targetMs, result.workMs(), multiplier, strategies, quality, oracleQuality),
                result.late(),
                millis,
                levels,
                readings));
    }

    Outcome outcome(double seconds, List<String> remarksOfTheDcc) {
        List<String> remarks = new ArrayList<>(remarksOfTheDcc);
        if (estimatedFrames > 0) {
            remarks.add(estimatedFrames + " of " + frames.size()
                    + " frames ran a strategy whose cost the capture only estimates: "
                    + String.join(", ", estimatesUsed) + ".");
        }
        return new Outcome(
                agents.stream().map(VirtualAgent::name).toList(), frames, events, seconds, List.copyOf(remarks));
    }
}
