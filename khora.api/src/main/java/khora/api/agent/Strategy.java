package khora.api.agent;

import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One way of working that an agent offers, with what it expects that to cost. Immutable.
 *
 * <p>A <i>continuous</i> strategy has a level, such as a number of particles, that the DCC sets anywhere in a range:
 *
 * {@snippet :
 * Strategy.range("particles", 100, 10_000, count -> count * 2e-4, count -> Math.sqrt(count / 10_000));
 * }
 */
public final class Strategy {
    /** The dead band of a continuous strategy that states none, as a share of its range. */
    private static final double DEFAULT_DEAD_BAND = 0.05;

    private final String name;
    private double millis;
    private double quality;
    private long memoryBytes;
    private long vramBytes;
    private @Nullable LevelCurves curves;
    private double level;
    private double deadBand;

    private Strategy(String name) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("A strategy needs a name.");
        }
        this.name = name;
    }

    /**
     * Returns a strategy that needs no memory worth counting.
     *
     * @param millis the expected time per frame; a rough guess will do, since the DCC measures
     * @param quality how good the result is, from 0 to 1
     */
    public static Strategy of(String name, double millis, double quality) {
        Strategy strategy = new Strategy(name);
        strategy.check(millis, quality);
        strategy.millis = millis;
        strategy.quality = quality;
        return strategy;
    }

    /**
     * Returns a continuous strategy, at its lowest level. {@link Budget#level} says which level is granted. The curves are
     * sampled during this call and not kept.
     *
     * @param millis the expected time per frame at a level
     * @param quality how good the result is at a level, from 0 to 1
     */
    public static Strategy range(
            String name, double min, double max, DoubleUnaryOperator millis, DoubleUnaryOperator quality) {
        Strategy strategy = new Strategy(name);
        if (!(min < max && Double.isFinite(max - min))) {
            throw new IllegalArgumentException("The range of the strategy " + name
                    + " must go from a lower to a higher finite level, not from " + min + " to " + max + ".");
        }
        strategy.curves = new LevelCurves(min, max, millis, quality);
        strategy.curves.check(strategy::check);
        strategy.deadBand = DEFAULT_DEAD_BAND * (max - min);
        return strategy.at(min);
    }

    private void check(double quotedMillis, double quotedQuality) {
        checkCost(quotedMillis);
        if (!(quotedQuality >= 0 && quotedQuality <= 1)) {
            throw new IllegalArgumentException(
                    "The quality of the strategy " + name + " must be from 0 to 1, not " + quotedQuality + ".");
        }
    }

    private void checkCost(double cost) {
        if (!(cost >= 0 && Double.isFinite(cost))) {
            throw new IllegalArgumentException(
                    "The costs of the strategy " + name + " must be finite and not negative.");
        }
    }

    /** Returns a copy that needs this much memory, at any level. */
    public Strategy withMemory(long bytes) {
        checkCost((double) bytes);
        Strategy copy = copy();
        copy.memoryBytes = bytes;
        return copy;
    }

    /** Returns a copy that needs this much video memory, at any level. */
    public Strategy withVram(long bytes) {
        checkCost((double) bytes);
        Strategy copy = copy();
        copy.vramBytes = bytes;
        return copy;
    }

    /**
     * Returns a copy of a continuous strategy whose level never moves by less than this, except to an end of its range.
     * The default is a twentieth of the range.
     */
    public Strategy withDeadBand(double width) {
        if (!isContinuous() || !(width >= 0 && Double.isFinite(width))) {
            throw new IllegalArgumentException("Only a continuous strategy has a dead band, which is finite and not"
                    + " negative. The strategy " + name + " was given " + width + ".");
        }
        Strategy copy = copy();
        copy.deadBand = width;
        return copy;
    }

    /** Returns this strategy at the level within its range that is nearest to the given one. */
    public Strategy at(double wanted) {
        if (curves == null) {
            return this;
        }
        if (Double.isNaN(wanted)) {
            throw new IllegalArgumentException("A level of the strategy " + name + " must be a number.");
        }
        Strategy copy = copy();
        copy.level = Math.clamp(wanted, curves.min, curves.max);
        copy.millis = curves.millis(copy.level);
        copy.quality = curves.quality(copy.level);
        return copy;
    }

    /** Returns the name. */
    public String name() {
        return name;
    }

    /** Returns the quoted time per frame. */
    public double millis() {
        return millis;
    }

    /** Returns the quality. */
    public double quality() {
        return quality;
    }

    /** Returns the memory needed. */
    public long memoryBytes() {
        return memoryBytes;
    }

    /** Returns the video memory needed. */
    public long vramBytes() {
        return vramBytes;
    }

    /** Says whether the strategy has a {@linkplain #range range} of levels. */
    public boolean isContinuous() {
        return curves != null;
    }

    /** Returns the level that the time and the quality are for. It is 0 unless the strategy is continuous. */
    public double level() {
        return level;
    }

    /** Returns the lowest level. */
    public double minLevel() {
        return curves == null ? 0 : curves.min;
    }

    /** Returns the highest level. */
    public double maxLevel() {
        return curves == null ? 0 : curves.max;
    }

    /** Returns the {@linkplain #withDeadBand dead band}. */
    public double deadBand() {
        return deadBand;
    }

    private Strategy copy() {
        Strategy copy = new Strategy(name);
        copy.millis = millis;
        copy.quality = quality;
        copy.memoryBytes = memoryBytes;
        copy.vramBytes = vramBytes;
        copy.curves = curves;
        copy.level = level;
        copy.deadBand = deadBand;
        return copy;
    }

    @Override
    public String toString() {
        return name;
    }
}
