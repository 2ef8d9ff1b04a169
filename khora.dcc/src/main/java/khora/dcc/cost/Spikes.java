package khora.dcc.cost;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Remembers how far recent frames rose above their usual work, and works out the headroom that this calls for.
 *
 * <p>A real machine's noise is not a scatter around a level. A core slows by half for a second while its sibling is
 * busy, and other processes stall single frames. A {@link TimeEstimator} takes the first for a new level and ignores
 * the second, so its spread covers neither. When such spikes keep coming, the load is <i>spiky</i>, and the DCC plans
 * by this class in place of the spreads.
 *
 * <p>A stall adds the same time to any frame, and a slowdown adds a share of it. Real spikes are a mixture, so a spike
 * is taken to grow with the square root of the work. Its <i>size</i> is its excess divided by that root.
 */
public final class Spikes {
    /**
     * How long a spike is remembered. It is about the time in which one frame in a thousand may be missed, at 60 Hz.
     */
    private static final double MEMORY_SECONDS = 25;

    /** Slow frames within this time of the first are one spike, so that a step in the load counts once. */
    private static final double SPIKE_SECONDS = 1;

    /** Room is kept for a size once this many remembered spikes have come near it. Fewer may be a coincidence. */
    private static final int RECURRENCES = 3;

    /** A spike comes near any size up to this many times its own. */
    private static final double NEAR = 1.2;

    /**
     * The load is spiky if the headroom exceeds this many times the measured noise, or {@link #SPIKY_SHARE} of the
     * work.
     */
    private static final double SPIKY_NOISES = 1.5;

    private static final double SPIKY_SHARE = 0.2;

    /** Headroom below this share of a frame is not worth planning for. */
    private static final double NEGLIGIBLE_SHARE = 0.04;

    /** A spiky load stays so until its headroom is this share of what made it spiky. */
    private static final double HYSTERESIS = 0.5;

    private record Spike(double seconds, double size) {}

    private final Deque<Spike> recent = new ArrayDeque<>();
    private double size;
    private boolean spiky;

    /** Adds a frame that took this much more than its usual work. */
    public void add(double seconds, double excessMs, double usualMs) {
        double added = excessMs / Math.sqrt(Math.max(usualMs, TimeEstimator.RESOLUTION_MS));
        Spike last = recent.peekLast();
        if (last != null && seconds - last.seconds() < SPIKE_SECONDS) {
            recent.removeLast();
            recent.addLast(new Spike(last.seconds(), Math.max(last.size(), added)));
        } else if (added > 0) {
            recent.addLast(new Spike(seconds, added));
        }
    }

    /** Forgets old spikes and judges the rest, given the usual work and the sum of the estimators' spreads. */
    public void tick(double seconds, double usualMs, double noiseMs, double frameMs) {
        recent.removeIf(spike -> seconds - spike.seconds() > MEMORY_SECONDS);
        double[] sizes = recent.stream().mapToDouble(Spike::size).sorted().toArray();
        double recurring = sizes.length < RECURRENCES ? 0 : sizes[sizes.length - RECURRENCES];
        size = Math.min(NEAR * recurring, sizes.length == 0 ? 0 : sizes[sizes.length - 1]);
        double threshold =
                Math.max(NEGLIGIBLE_SHARE * frameMs, Math.min(SPIKY_NOISES * noiseMs, SPIKY_SHARE * usualMs));
        spiky = recurring * Math.sqrt(usualMs) > (spiky ? HYSTERESIS : 1) * threshold;
    }

    public boolean isSpiky() {
        return spiky;
    }

    /** Returns the most usual work that stays within a budget during a spike of this many times the recurring size. */
    public double limit(double budgetMs, double multiple) {
        // Solves work + spike * sqrt(work) = budget.
        double spike = multiple * size;
        double root = (Math.sqrt(spike * spike + 4 * budgetMs) - spike) / 2;
        return root * root;
    }
}
