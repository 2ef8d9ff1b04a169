package khora.ecs.layout;

import java.util.Arrays;

/**
 * The trial period after a repack: first the rounds that the JIT needs to warm up, then those by which the new layout
 * is judged.
 */
final class LayoutTrial {
    /** A second at 60 Hz. The JIT has been seen to need a third of that. */
    static final int WARM_ROUNDS = 4;

    private static final int JUDGED_ROUNDS = 5;

    /** The arm to go back to, or {@link LayoutArms#NONE} if this repack is not to be undone. */
    final int before;

    private final double[] ratios = new double[JUDGED_ROUNDS];
    private final double[] warmWork = new double[AccessPattern.BANDS];
    private final double[] warmNanos = new double[AccessPattern.BANDS];
    private double copyNanos;
    private int compared;
    private int rounds;

    LayoutTrial(int before) {
        this.before = before;
    }

    /** Adds time spent on copying. Warm-up starts again, since only whole components are compared. */
    void copied(long nanos) {
        copyNanos += (double) nanos;
        rounds = 0;
    }

    /** Takes in a round, and returns whether it is a fair measurement of the new layout. */
    boolean add(AccessPattern round, UcbBandit bandit) {
        boolean warm = ++rounds > WARM_ROUNDS;
        if (!round.isMeasured()) {
            return false;
        }
        if (!warm) {
            warmWork[round.band()] += round.work();
            warmNanos[round.band()] += round.nanos();
        } else if (before != LayoutArms.NONE && bandit.plays(before) > 0) {
            ratios[compared++] = round.speed() / bandit.mean(before);
        }
        return warm;
    }

    boolean isOver() {
        return rounds >= WARM_ROUNDS + JUDGED_ROUNDS;
    }

    /**
     * Returns the median speed relative to the previous layout, or 1 if the two were never measured under the same mix.
     */
    double speedUp() {
        Arrays.sort(ratios, 0, compared);
        return compared == 0 ? 1 : ratios[compared / 2];
    }

    /**
     * Returns the repack's cost: the copying, plus the extra time that the warm-up rounds took while the JIT
     * recompiled.
     */
    double costNanos(UcbBandit[] bandits, int arm) {
        double cost = copyNanos;
        for (int band = 0; band < bandits.length; band++) {
            if (bandits[band].plays(arm) > 0) {
                cost += Math.max(0, warmNanos[band] - warmWork[band] / bandits[band].mean(arm));
            }
        }
        return cost;
    }
}
