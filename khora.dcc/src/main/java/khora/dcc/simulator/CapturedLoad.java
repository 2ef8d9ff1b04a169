package khora.dcc.simulator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import khora.api.agent.Strategy;
import khora.dcc.arbitration.Makespan;
import khora.dcc.capture.Activity;
import khora.dcc.capture.CaptureFormat;
import khora.dcc.capture.CaptureTable;
import khora.dcc.capture.CapturedFrame;
import khora.dcc.capture.Column.Kind;

/**
 * The frames of a capture, with what the real run's own choices cost taken out of them: its strategies, its switches,
 * its cold code and the extra steps of its late frames. A simulation puts in those of its own choices, so it gives the
 * real times again wherever it chooses as the real run did. Immutable.
 */
final class CapturedLoad {
    final CaptureTable table;
    final CostSeries host;
    private final List<CostSeries> agents = new ArrayList<>();

    /** When each frame began, and at last when the capture ended. */
    private final double[] starts;

    /** What the frames need to know of their scenario. */
    record Setting(
            List<ScriptedAgent> agents, Makespan makespan, double fps, int stepsPerSecond, double hostStepShare) {}

    CapturedLoad(CaptureTable table, Setting setting) {
        this.table = table;
        int rows = table.rows();
        starts = new double[rows + 1];
        if (rows == 0) {
            host = CostSeries.FLAT;
            setting.agents().forEach(_ -> agents.add(CostSeries.FLAT));
            return;
        }
        double[] stepFactors = new double[rows];
        double[] hostMs = new double[rows];
        for (int row = 0; row < rows; row++) {
            double fps = table.number(Kind.FPS.ofFrame(), row, setting.fps());
            double work = table.number(Kind.WORK_MS.ofFrame(), row);
            starts[row + 1] =
                    starts[row] + Math.max(work, table.number(Kind.TARGET_MS.ofFrame(), row, 1e3 / fps)) / 1e3;
            int usual = CaptureFormat.usualSteps(setting.stepsPerSecond(), fps);
            stepFactors[row] =
                    setting.stepsPerSecond() == 0 ? 1 : table.number(Kind.STEPS.ofFrame(), row, usual) / usual;
            hostMs[row] = work - setting.makespan().of(agentTimes(setting.agents(), row));
        }
        setting.agents().forEach(agent -> agents.add(split(agent, stepFactors, hostMs)));
        // The host has no quote, so its steady cost is one millisecond and its load is its time.
        host = new CostSeries(
                hostMs,
                Arrays.stream(stepFactors)
                        .map(factor -> 1 + setting.hostStepShare() * (factor - 1))
                        .toArray());
    }

    private double[] agentTimes(List<ScriptedAgent> all, int row) {
        return all.stream()
                .mapToDouble(agent -> table.activity(agent.name(), row) == Activity.RAN
                        ? table.number(Kind.MS.of(agent.name()), row)
                        : 0)
                .toArray();
    }

    /** Splits an agent's times, and takes the cost of applying its switches out of the host's. */
    private CostSeries split(ScriptedAgent agent, double[] stepFactors, double[] hostMs) {
        double[] measuredMs = new double[hostMs.length];
        double[] steadyMs = new double[hostMs.length];
        int[] framesRun = new int[agent.strategies().size()];
        int before = -1;
        for (int row = 0; row < hostMs.length; row++) {
            Activity activity = table.activity(agent.name(), row);
            int index = strategy(agent, row);
            ScriptedStrategy strategy = agent.strategies().get(index);
            boolean switched = activity != Activity.ABSENT && before >= 0 && index != before;
            before = activity == Activity.ABSENT ? -1 : index;
            hostMs[row] -= switched ? strategy.applyMs() : 0;
            measuredMs[row] = Double.NaN;
            if (activity == Activity.RAN) {
                measuredMs[row] =
                        table.number(Kind.MS.of(agent.name()), row) - strategy.extraMs(framesRun[index]++, switched);
                steadyMs[row] = steadyMs(agent, index, table.number(Kind.LEVEL.of(agent.name()), row), row)
                        * strategy.sharePaid(stepFactors[row], table.number(Kind.SHARE_DONE.of(agent.name()), row));
            }
        }
        return new CostSeries(measuredMs, steadyMs);
    }

    boolean isEmpty() {
        return table.rows() == 0;
    }

    double seconds() {
        return starts[table.rows()];
    }

    CostSeries agent(int index) {
        return agents.get(index);
    }

    /** Returns the frame that was under way at a time. */
    int rowAt(double seconds) {
        int found = Arrays.binarySearch(starts, seconds);
        return Math.clamp(found >= 0 ? found : -2 - found, 0, Math.max(0, table.rows() - 1));
    }

    /** Returns the index of the strategy that the real agent was on. */
    int strategy(ScriptedAgent agent, int row) {
        return agent.indexOf(agent.captured().get((int) table.number(Kind.STRATEGY.of(agent.name()), row) - 1));
    }

    /** Returns what a strategy costs at a load of 1: its quote of that time, times its own bias. */
    double steadyMs(ScriptedAgent agent, int index, double level, int row) {
        ScriptedStrategy strategy = agent.strategies().get(index);
        double quoteMs = strategy.quote().at(level).millis();
        if (!isEmpty()) {
            double scale = quoteScale(agent, index, row);
            quoteMs = Math.max(
                    CaptureFormat.MIN_QUOTE_MS,
                    Math.max(CaptureFormat.MIN_QUOTE_MS, quoteMs) * (Double.isNaN(scale) ? 1 : scale));
        }
        return quoteMs * strategy.bias().at(level);
    }

    /** Returns a strategy's quote of that time over the scenario's, or NaN if it was not on offer. */
    private double quoteScale(ScriptedAgent agent, int index, int row) {
        double stated =
                CapturedFrame.Quote.of(agent.strategies().get(index).quote()).millis();
        return Math.max(
                        CaptureFormat.MIN_QUOTE_MS,
                        table.number(Kind.QUOTE_MS.of(agent.name(), agent.capturedIndex(index)), row, stated))
                / Math.max(CaptureFormat.MIN_QUOTE_MS, stated);
    }

    /** Returns what an agent quoted at the time of a frame. */
    List<Strategy> quotes(ScriptedAgent agent, int row) {
        List<Strategy> quotes = new ArrayList<>();
        for (int i = 0; i < agent.strategies().size(); i++) {
            Strategy stated = agent.strategies().get(i).quote();
            double scale = quoteScale(agent, i, row);
            double quality = table.number(Kind.QUALITY.of(agent.name(), agent.capturedIndex(i)), row);
            if (!Double.isNaN(scale)) {
                quotes.add(scale == 1 && Double.isNaN(quality) ? stated : requoted(stated, scale, quality));
            }
        }
        return quotes.isEmpty()
                ? agent.strategies().stream().map(ScriptedStrategy::quote).toList()
                : quotes;
    }

    private static Strategy requoted(Strategy stated, double scale, double highestQuality) {
        double statedQuality = CapturedFrame.Quote.of(stated).quality();
        double quality = Double.isNaN(highestQuality) ? statedQuality : highestQuality;
        if (!stated.isContinuous()) {
            return Strategy.of(stated.name(), Math.max(CaptureFormat.MIN_QUOTE_MS, stated.millis()) * scale, quality);
        }
        return Strategy.range(
                        stated.name(),
                        stated.minLevel(),
                        stated.maxLevel(),
                        level -> stated.at(level).millis() * scale,
                        level -> statedQuality == 0
                                ? quality
                                : Math.min(1, stated.at(level).quality() * quality / statedQuality))
                .withDeadBand(stated.deadBand());
    }
}
