package khora.ecs.layout;

import java.util.Arrays;

/** The rounds after a repack: first those that the JIT needs, then those by which the new layout is judged. */
final class Trial {
    /** A second at 60 Hz. The JIT has been seen to need a third of that. */
    static final int WARM_ROUNDS = 4;

    private static final int JUDGED_ROUNDS = 5;

    /** The arm to go back to, or {@link Arms#NONE} if this repack is not to be undone. */
    final int before;

    private final double[] ratios = new double[JUDGED_ROUNDS];
    private final double[] warmWork = new double[Demand.BANDS];
    private final double[] warmNanos = new double[Demand.BANDS];
    private double copyNanos;
    private int compared;
    private int rounds;

    Trial(int before) {
        this.before = before;
    }

    /** Counts time spent on copying. The JIT begins anew after the last of it. */
    void copied(long nanos) {
        copyNanos += (double) nanos;
        rounds = 0;
    }

    /** Takes in a round, and returns whether it is a fair measurement of the new layout. */
    boolean add(Demand round, Bandit bandit) {
        boolean warm = ++rounds > WARM_ROUNDS;
        if (!round.isMeasured()) {
            return false;
        }
        if (!warm) {
            warmWork[round.band()] += round.work();
            warmNanos[round.band()] += round.nanos();
        } else if (before != Arms.NONE && bandit.plays(before) > 0) {
            ratios[compared++] = round.speed() / bandit.mean(before);
        }
        return warm;
    }

    boolean isOver() {
        return rounds >= WARM_ROUNDS + JUDGED_ROUNDS;
    }

    /** Returns the median speed against that of the layout before, or 1 if the two met no like use. */
    double speedUp() {
        Arrays.sort(ratios, 0, compared);
        return compared == 0 ? 1 : ratios[compared / 2];
    }

    /** Returns the copying, and what the first rounds took beyond what they would take now: the JIT's share. */
    double costNanos(Bandit[] bandits, int arm) {
        double cost = copyNanos;
        for (int band = 0; band < bandits.length; band++) {
            if (bandits[band].plays(arm) > 0) {
                cost += Math.max(0, warmNanos[band] - warmWork[band] / bandits[band].mean(arm));
            }
        }
        return cost;
    }
}
