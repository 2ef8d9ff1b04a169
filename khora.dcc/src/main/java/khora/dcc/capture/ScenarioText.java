package khora.dcc.capture;

import static java.util.stream.Collectors.joining;
import static khora.formats.toml.TomlText.quoted;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import khora.api.agent.AgentProfile;
import khora.api.agent.Importance;
import khora.api.agent.Strategy;
import khora.dcc.link.AgentModeToml;
import khora.dcc.link.AgentModes;
import khora.formats.Decimals;
import khora.formats.toml.TomlText;

/** Writes the scenario of a capture, in TOML. */
final class ScenarioText {
    /** The points in which the curves of a continuous strategy are written. */
    private static final int CURVE_POINTS = 25;

    private static final MathContext DIGITS = new MathContext(5);

    private final StringBuilder text = new StringBuilder();
    private final CapturedRun run;

    private ScenarioText(CapturedRun run) {
        this.run = run;
    }

    static String of(CapturedRun run, RunCosts costs, double seconds, String dataFile, int frames) {
        ScenarioText out = new ScenarioText(run);
        out.text.append("""
                # A capture of a real run. Keep it together with its data file, which has the frames as they were measured.
                # Where a simulation runs another strategy than the real frame did, its cost is estimated from the biases below.
                """);
        out.line("seconds", Decimals.rounded(Math.max(0.001, seconds), 4));
        out.line("fps", Decimals.rounded(costs.firstFps(), 3));
        if (frames > 0) {
            out.line("data", quoted(dataFile));
            out.line("frames", String.valueOf(frames));
        }
        out.line("workers", String.valueOf(run.workers()));
        if (run.stepsPerSecond() > 0) {
            out.line("steps_per_second", String.valueOf(run.stepsPerSecond()));
            out.unlessZero("host_step_share", costs.hostStepShare());
        }
        run.agents().forEach(agent -> out.agent(agent, costs.agent(agent.name())));
        return out.text.toString();
    }

    private void agent(CapturedRun.Agent agent, MeasuredAgent measured) {
        AgentProfile profile = agent.profile();
        text.append("\n[[agents]]\n");
        line("name", quoted(agent.name()));
        line("priority", number(Math.clamp(profile.priority(), CaptureFormat.MIN_PRIORITY, CaptureFormat.MAX_FACTOR)));
        if (AgentModes.problem(
                        measured.firstMode(),
                        agent.strategies().stream().map(Strategy::name).toList())
                .isEmpty()) {
            line("mode", AgentModeToml.write(measured.firstMode()));
        }
        if (profile.importance() == Importance.OPTIONAL) {
            line("optional", "true");
        } else if (profile.mayBeOptional()) {
            line("presentation_only", "true");
        }
        line(
                "captured",
                agent.strategies().stream()
                        .map(strategy -> quoted(strategy.name()))
                        .collect(joining(", ", "[", "]")));
        if (!agent.overlaps().isEmpty()) {
            line(
                    "overlaps",
                    agent.overlaps().stream().sorted().map(TomlText::quoted).collect(joining(", ", "[", "]")));
        }
        agent.strategies().forEach(strategy -> strategy(strategy, measured));
    }

    private void strategy(Strategy strategy, MeasuredAgent agent) {
        text.append("\n[[agents.strategies]] # Frames that it ran: ")
                .append(agent.strategy(strategy.name()).frames())
                .append('\n');
        line("name", quoted(strategy.name()));
        IntToDoubleFunction bias = step -> Math.min(CaptureFormat.MAX_FACTOR, agent.bias(strategy, step));
        if (strategy.isContinuous()) {
            IntToDoubleFunction level = i -> i == CURVE_POINTS - 1
                    ? strategy.maxLevel()
                    : strategy.minLevel() + (strategy.maxLevel() - strategy.minLevel()) * i / (CURVE_POINTS - 1);
            line(
                    "quote_ms",
                    curve(
                            CURVE_POINTS,
                            level,
                            i -> millis(strategy.at(level.applyAsDouble(i)).millis())));
            line(
                    "quality",
                    curve(
                            CURVE_POINTS,
                            level,
                            i -> strategy.at(level.applyAsDouble(i)).quality()));
            line("dead_band", number(strategy.deadBand()));
            line("bias", curve(MeasuredAgent.LEVELS, step -> MeasuredAgent.levelAt(strategy, step), bias));
        } else {
            line("quote_ms", number(millis(strategy.millis())));
            line("quality", number(strategy.quality()));
            line("bias", number(bias.applyAsDouble(0)));
        }
        if (agent.isEstimated(strategy)) {
            line("estimated", "true");
        }
        extras(agent.modelFor(strategy), strategy);
    }

    private void extras(MeasuredStrategy model, Strategy strategy) {
        // A strategy that never ran is given the extra costs of another, scaled down if it does less work.
        double scale = Math.min(
                1,
                Math.max(
                                CaptureFormat.MIN_QUOTE_MS,
                                CapturedFrame.Quote.of(strategy).millis())
                        / Math.max(
                                CaptureFormat.MIN_QUOTE_MS,
                                CapturedFrame.Quote.of(model.quote).millis()));
        unlessZero("switch_ms", millis(scale * model.switchMs()));
        unlessZero("apply_ms", millis(scale * model.applyMs()));
        List<Double> cold = model.coldMs();
        if (!cold.isEmpty()) {
            line(
                    "cold_ms",
                    curve(
                            cold.size() + 1,
                            i -> i,
                            i -> i < cold.size() ? Math.rint(100 * millis(scale * cold.get(i))) / 100 : 0));
        }
        // The shares are rounded down, so that they never add up to more than the whole.
        if (run.stepsPerSecond() > 0) {
            unlessZero("step_share", Math.floor(1000 * model.stepShare()) / 1000);
        }
        unlessZero("amortised_share", Math.floor(1000 * model.amortisedShare()) / 1000);
    }

    private static double millis(double value) {
        return Math.min(CaptureFormat.MAX_MILLIS, value);
    }

    /** Leaves out the points that lie on the line between their neighbours. The ends keep all their digits. */
    private static String curve(int points, IntToDoubleFunction x, IntToDoubleFunction y) {
        // A narrow range far from zero needs more digits to keep its points in order.
        double from = x.applyAsDouble(0);
        MathContext levelDigits = Math.abs(from) > 1000 * (x.applyAsDouble(points - 1) - from)
                ? MathContext.DECIMAL64
                : MathContext.DECIMAL32;
        IntPredicate isEnd = i -> i == 0 || i == points - 1;
        IntPredicate bends =
                i -> Math.abs(y.applyAsDouble(i - 1) + y.applyAsDouble(i + 1) - 2 * y.applyAsDouble(i)) > 1e-9;
        return IntStream.range(0, points)
                .filter(isEnd.or(bends))
                .mapToObj(i -> "[" + number(x.applyAsDouble(i), isEnd.test(i) ? MathContext.DECIMAL64 : levelDigits)
                        + ", " + number(y.applyAsDouble(i)) + "]")
                .collect(joining(", ", "[", "]"));
    }

    private static String number(double value) {
        return number(value, DIGITS);
    }

    private static String number(double value, MathContext digits) {
        // A whole number of TOML must fit in 64 bits.
        return Math.abs(value) >= 1e15
                ? Double.toString(value)
                : new BigDecimal(value, digits).stripTrailingZeros().toPlainString();
    }

    private void unlessZero(String key, double value) {
        String rounded = Decimals.rounded(value, 3);
        if (!rounded.equals("0")) {
            line(key, rounded);
        }
    }

    private void line(String key, String value) {
        text.append(key).append(" = ").append(value).append('\n');
    }
}
