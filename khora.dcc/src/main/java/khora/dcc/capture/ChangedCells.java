package khora.dcc.capture;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import khora.api.agent.Strategy;
import khora.api.schedule.Schedule;
import khora.dcc.capture.Column.Kind;
import khora.dcc.link.AgentModeToml;
import khora.formats.Decimals;
import khora.formats.toml.TomlText;

/** Turns consecutive frames into the cells of the data file. A cell is left out if the one above it will do. */
final class ChangedCells {
    /** Quotes follow the entity count, which changes a little in every frame. A smaller change is not written. */
    private static final double QUOTE_TOLERANCE = 0.01;

    private static final double COUNT_TOLERANCE = 0.001;
    private static final MathContext READING_DIGITS = new MathContext(5);

    private final CapturedRun run;
    private final Map<Column, Double> numbers = new HashMap<>();
    private final Map<Column, String> texts = new HashMap<>();
    private final Set<String> metrics = new TreeSet<>();
    private Map<Column, String> cells = new LinkedHashMap<>();

    ChangedCells(CapturedRun run) {
        this.run = run;
    }

    Map<Column, String> next(CapturedFrame frame) {
        cells = new LinkedHashMap<>();
        // The work is always written, so that no row is empty.
        cells.put(Kind.WORK_MS.ofFrame(), Decimals.rounded(Math.clamp(frame.workMs(), 0, Kind.WORK_MS.most), 2));
        number(Kind.TARGET_MS.ofFrame(), frame.targetMs(), 6, 0);
        // The scenario states the first rate, so that it can be edited there.
        numbers.putIfAbsent(Kind.FPS.ofFrame(), rounded(frame.fps(), 3));
        number(Kind.FPS.ofFrame(), frame.fps(), 3, 0);
        if (run.stepsPerSecond() > 0) {
            number(Kind.STEPS.ofFrame(), frame.steps(), 0, 0);
        }
        number(Kind.ENTITIES.ofFrame(), frame.entities(), 0, COUNT_TOLERANCE);
        number(Kind.LOADING.ofFrame(), frame.loading() ? 1 : 0, 0, 0);
        // Work that overran explains a late frame, and a simulation may do less of it.
        number(Kind.LATE.ofFrame(), frame.late() && frame.workMs() <= frame.targetMs() ? 1 : 0, 0, 0);
        text(Kind.GAME_MODE.ofFrame(), TomlText.quoted(frame.gameMode()), TomlText.quoted(Schedule.DEFAULT_MODE));
        for (CapturedRun.Agent agent : run.agents()) {
            CapturedFrame.AgentTime time = frame.agents().get(agent.name());
            text(
                    Kind.STATE.of(agent.name()),
                    (time == null ? Activity.ABSENT : time.activity()).word(),
                    Activity.RAN.word());
            if (time != null) {
                addTime(agent, time);
                addTerms(agent, time.terms());
            }
        }
        metrics.addAll(frame.readings().keySet());
        metrics.forEach(metric -> significant(
                Kind.READING.of(metric), frame.readings().getOrDefault(metric, Double.NaN), READING_DIGITS));
        return cells;
    }

    private void addTime(CapturedRun.Agent agent, CapturedFrame.AgentTime time) {
        String name = agent.name();
        number(Kind.MS.of(name), time.millis(), time.millis() < 0.1 ? 3 : 2, 0);
        number(
                Kind.STRATEGY.of(name),
                1 + agent.strategies().stream().map(Strategy::name).toList().indexOf(time.strategy()),
                0,
                0);
        significant(Kind.LEVEL.of(name), time.level(), MathContext.DECIMAL32);
        number(Kind.SHARE_DONE.of(name), time.shareDone(), 3, 0);
    }

    private void addTerms(CapturedRun.Agent agent, CapturedFrame.Terms terms) {
        String name = agent.name();
        for (int i = 0; i < agent.strategies().size(); i++) {
            Strategy strategy = agent.strategies().get(i);
            CapturedFrame.Quote quote = terms.quotes().get(strategy.name());
            // What the scenario states needs no cell.
            CapturedFrame.Quote stated = CapturedFrame.Quote.of(strategy);
            numbers.putIfAbsent(Kind.QUOTE_MS.of(name, i), rounded(stated.millis(), 4));
            numbers.putIfAbsent(Kind.QUALITY.of(name, i), rounded(stated.quality(), 4));
            number(Kind.QUOTE_MS.of(name, i), quote == null ? Double.NaN : quote.millis(), 4, QUOTE_TOLERANCE);
            if (quote != null) {
                number(Kind.QUALITY.of(name, i), quote.quality(), 4, 0);
            }
        }
        // The scenario states the first mode too, so that it can be edited there.
        String mode = AgentModeToml.write(terms.mode());
        text(Kind.MODE.of(name), mode, mode);
        numbers.putIfAbsent(Kind.PRIORITY.of(name), rounded(agent.profile().priority(), 4));
        number(Kind.PRIORITY.of(name), terms.priority(), 4, 0);
        number(Kind.SIZE.of(name), terms.size() < 0 ? Double.NaN : terms.size(), 0, COUNT_TOLERANCE);
    }

    private static double rounded(double value, int decimals) {
        double scale = Math.pow(10, decimals);
        return Math.rint(value * scale) / scale;
    }

    private void number(Column column, double value, int decimals, double tolerance) {
        double rounded = Math.clamp(rounded(value, decimals), column.kind().least, column.kind().most);
        if (changes(column, rounded, tolerance)) {
            cells.put(column, Double.isNaN(value) ? CaptureFormat.NONE : Decimals.rounded(rounded, decimals));
        }
    }

    private void significant(Column column, double value, MathContext digits) {
        if (changes(column, value, 0)) {
            cells.put(
                    column,
                    Double.isNaN(value)
                            ? CaptureFormat.NONE
                            : new BigDecimal(value, digits).stripTrailingZeros().toPlainString());
        }
    }

    private boolean changes(Column column, double value, double tolerance) {
        double last = numbers.getOrDefault(column, column.kind().initial);
        if (Double.compare(last, value) == 0 || Math.abs(value - last) <= tolerance * Math.abs(last)) {
            return false;
        }
        numbers.put(column, value);
        return true;
    }

    private void text(Column column, String value, String initial) {
        String last = texts.put(column, value);
        if (!value.equals(last == null ? initial : last)) {
            cells.put(column, value);
        }
    }
}
