package khora.dcc.simulator;

import static khora.dcc.capture.CaptureFormat.MAX_FACTOR;
import static khora.dcc.capture.CaptureFormat.MAX_MILLIS;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import khora.api.agent.Strategy;
import khora.formats.toml.TomlValue;

/**
 * A strategy of a scenario: what its agent quotes, and how the truth differs from that.
 *
 * @param bias the true cost over the quoted one, by level
 * @param estimated whether a capture had no measurement of it
 * @param switchMs added to the agent's time in the first frame after each switch to it
 * @param applyMs added to the host's time in that frame
 * @param coldMs added to the agent's time, by the number of frames for which the strategy has ever run
 * @param stepShare the share of its cost that is spent in fixed steps, in a frame that is on time
 * @param amortisedShare the share of its cost that amortised systems can leave undone
 */
record ScriptedStrategy(
        Strategy quote,
        Curve bias,
        boolean estimated,
        double switchMs,
        double applyMs,
        Curve coldMs,
        double stepShare,
        double amortisedShare) {

    /** The keys that an agent can give for all its strategies at once. */
    static final List<String> SHARED_KEYS =
            List.of("switch_ms", "apply_ms", "cold_ms", "step_share", "amortised_share");

    static ScriptedStrategy read(TomlValue entry, TomlValue agent) {
        entry.withKeys(Stream.concat(
                        Stream.of("name", "quote_ms", "quality", "dead_band", "bias", "estimated"),
                        SHARED_KEYS.stream())
                .toArray(String[]::new));
        Function<String, Optional<TomlValue>> shared = key -> entry.find(key).or(() -> agent.find(key));
        ScriptedStrategy strategy = new ScriptedStrategy(
                quote(entry),
                entry.find("bias")
                        .map(value -> Curve.read(value, Curve.Axis.LEVELS, 0, MAX_FACTOR))
                        .orElse(Curve.constant(1)),
                entry.find("estimated").map(TomlValue::flag).orElse(false),
                shared.apply("switch_ms")
                        .map(value -> value.number(0, MAX_MILLIS))
                        .orElse(0.0),
                shared.apply("apply_ms")
                        .map(value -> value.number(0, MAX_MILLIS))
                        .orElse(0.0),
                shared.apply("cold_ms").map(ScriptedStrategy::cold).orElse(Curve.constant(0)),
                shared.apply("step_share").map(value -> value.number(0, 1)).orElse(0.0),
                shared.apply("amortised_share").map(value -> value.number(0, 1)).orElse(0.0));
        if (strategy.stepShare + strategy.amortisedShare > 1 + 1e-9) {
            throw entry.bad("has a step_share and an amortised_share that add up to more than 1");
        }
        return strategy;
    }

    private static Strategy quote(TomlValue entry) {
        TomlValue name = entry.require("name");
        if (name.text().isBlank()) {
            throw name.bad("is empty");
        }
        TomlValue quoteMs = entry.require("quote_ms");
        Optional<TomlValue> deadBand = entry.find("dead_band");
        if (!quoteMs.isList()) {
            if (deadBand.isPresent()) {
                throw deadBand.get().bad("needs a continuous strategy, whose quote_ms is a curve over its levels");
            }
            return Strategy.of(
                    name.text(),
                    quoteMs.number(0, MAX_MILLIS),
                    entry.require("quality").number(0, 1));
        }
        Curve millis = Curve.read(quoteMs, Curve.Axis.LEVELS, 0, MAX_MILLIS);
        Curve quality = Curve.read(entry.require("quality"), Curve.Axis.LEVELS, 0, 1);
        double min = millis.points().getFirst().x();
        double max = millis.points().getLast().x();
        if (min == max) {
            throw quoteMs.bad("must go from a lower level to a higher one, as in [[1, 0.5], [8, 4.0]]");
        }
        // Rounding may take a value between two points just beyond their range.
        Strategy range = Strategy.range(
                name.text(),
                min,
                max,
                level -> Math.max(0, millis.at(level)),
                level -> Math.clamp(quality.at(level), 0, 1));
        return deadBand.map(width -> range.withDeadBand(width.number(0, Scenario.ANY)))
                .orElse(range);
    }

    private static Curve cold(TomlValue value) {
        Curve curve = Curve.read(value, Curve.Axis.FRAMES, 0, MAX_MILLIS);
        if (curve.points().getLast().value() != 0) {
            throw value.bad("must be a curve over frames that ends at 0, such as [[0, 8.0], [30, 0]]");
        }
        return curve;
    }

    String name() {
        return quote.name();
    }

    /**
     * Returns the time that is not part of the steady cost, for a frame that has this many of the strategy's before it.
     */
    double extraMs(int framesRun, boolean switched) {
        return coldMs.at(framesRun) + (switched ? switchMs : 0);
    }

    /**
     * Returns the share of the steady cost that a frame pays.
     *
     * @param stepFactor the frame's fixed steps over those of a frame that is on time
     */
    double sharePaid(double stepFactor, double shareDone) {
        return 1 + stepShare * (stepFactor - 1) + amortisedShare * (shareDone - 1);
    }
}
