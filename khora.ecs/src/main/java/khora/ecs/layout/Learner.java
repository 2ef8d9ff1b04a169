package khora.ecs.layout;

import java.util.Arrays;
import khora.api.spi.RepackPolicy;
import khora.ecs.storage.Shape;
import org.jspecify.annotations.Nullable;

/**
 * Decides one component's layout from the measurements that it is given, with no clock and no random numbers.
 *
 * <p>Frames are taken in rounds. A round's speed rewards the layout in use, in the bandit for its mix of sweeps and
 * lookups, so what was learnt in one phase of a game is there when that phase returns. Each other layout has a counter
 * of the time that it would have saved, by its upper confidence bound less its share of a repack's cost; one that has
 * not been measured goes by the advisor's word. The best layout is tried once its counter has paid for the repack.
 */
final class Learner {
    static final int ROUND_FRAMES = 15;

    /** A smaller share of the time is not told from noise. */
    private static final double NOISE = 0.03;

    /** Advice does not apply to a round whose mix is further than this from the one that it was given on. */
    private static final double MAX_MIX_DISTANCE = 0.5;

    /** Each undone trial multiplies what a layout must save before the next, so that wrong advice fades. */
    private static final double DISTRUST = 4;

    /** What to do, and why. */
    record Decision(Shape shape, String reason, boolean undoes) {}

    final Demand demand = new Demand();

    private final RepackPolicy policy;
    private final int windowRounds;
    private final Arms arms = new Arms();
    private final Bandit[] bandits = new Bandit[Demand.BANDS];
    private final double[] lostNanos = new double[Arms.COUNT];
    private final double[] distrust = new double[Arms.COUNT];
    private int present;
    private long framesInLayout;
    private double costNanos;
    private @Nullable Trial trial;

    /** Takes a guess at what a repack costs, which holds until one has been measured. */
    Learner(RepackPolicy policy, Shape shape, double costNanos) {
        this.policy = policy;
        this.costNanos = costNanos;
        windowRounds = Math.ceilDiv(policy.windowFrames(), ROUND_FRAMES);
        Arrays.setAll(bandits, _ -> new Bandit(Arms.COUNT, policy.slidingWindow() ? windowRounds : 0));
        present = armOf(shape);
        framesInLayout = policy.dwellFrames();
    }

    private int armOf(Shape shape) {
        int arm = arms.find(shape);
        if (arm == Arms.NONE) {
            arm = arms.add(shape, present);
            for (Bandit bandit : bandits) {
                bandit.forget(arm);
            }
            lostNanos[arm] = 0;
            distrust[arm] = 1;
        }
        return arm;
    }

    Shape shape() {
        return arms.shape(present);
    }

    /** Returns the shape in use or, while that is on trial, the one before it. */
    Shape provenShape() {
        return trial == null || trial.before == Arms.NONE ? shape() : arms.shape(trial.before);
    }

    boolean isSettling() {
        return trial != null;
    }

    double costNanos() {
        return costNanos;
    }

    /** Notes that a repack has begun. Only one that is on trial can be undone. */
    void moved(Shape shape, boolean onTrial) {
        trial = new Trial(onTrial ? present : Arms.NONE);
        present = armOf(shape);
        framesInLayout = 0;
        Arrays.fill(lostNanos, 0);
    }

    void copied(long nanos) {
        if (trial != null) {
            trial.copied(nanos);
        }
    }

    /** Takes in the round that {@link #demand} has summed up, and returns the repack that is due, if any. */
    @Nullable
    Decision endRound(@Nullable Candidate candidate) {
        framesInLayout += ROUND_FRAMES;
        Bandit bandit = bandits[demand.band()];
        if (trial == null ? demand.isMeasured() : trial.add(demand, bandit)) {
            bandit.record(present, (float) demand.speed());
        }
        if (trial != null) {
            return trial.isOver() ? judge(trial) : null;
        }
        // The first round of a phase may have run code that the JIT had not seen.
        return demand.isMeasured() && bandit.plays(present) > 1 ? weigh(bandit, candidate) : null;
    }

    private @Nullable Decision judge(Trial ended) {
        trial = null;
        costNanos = (costNanos + ended.costNanos(bandits, present)) / 2;
        if (ended.before == Arms.NONE) {
            return null;
        }
        double speedUp = ended.speedUp();
        if (speedUp >= 1 - NOISE) {
            distrust[present] = 1;
            return null;
        }
        distrust[present] *= DISTRUST;
        String reason = "the trial is undone: its systems took " + Math.round(100 / speedUp - 100) + "% longer";
        return new Decision(arms.shape(ended.before), reason, true);
    }

    private @Nullable Decision weigh(Bandit bandit, @Nullable Candidate candidate) {
        boolean applies = candidate != null && Math.abs(candidate.mix() - demand.mix()) <= MAX_MIX_DISTANCE;
        int advised = candidate != null && applies ? armOf(candidate.shape()) : Arms.NONE;
        double promise = candidate == null ? 1 : candidate.speedUp();
        double nanos = demand.work() / bandit.mean(present);
        int best = Arms.NONE;
        double bestSaving = 0;
        for (int arm = 0; arm < Arms.COUNT; arm++) {
            if (arm == present || (arm != advised && bandit.plays(arm) == 0)) {
                // Nothing says what the layout would cost now, so what it saved in another phase may be lost again.
                lostNanos[arm] = 0;
            } else {
                double there = nanos / speedUp(bandit, arm, advised, promise) + costNanos / windowRounds;
                double saving = nanos * (1 - NOISE) - there;
                lostNanos[arm] = Math.clamp(lostNanos[arm] + saving, 0, price(arm));
                if (saving > bestSaving) {
                    best = arm;
                    bestSaving = saving;
                }
            }
        }
        if (best == Arms.NONE
                || lostNanos[best] < price(best)
                || framesInLayout < policy.dwellFrames()
                || !demand.isSteady()) {
            return null;
        }
        return new Decision(arms.shape(best), reason(bandit, best, candidate), false);
    }

    /** Avoids the + operator, whose first use at a site would take milliseconds out of the frame that repacks. */
    private String reason(Bandit bandit, int arm, @Nullable Candidate candidate) {
        StringBuilder reason = new StringBuilder();
        if (candidate != null && bandit.plays(arm) == 0) {
            reason.append(candidate.reason());
        } else {
            reason.append("under such use its systems were measured at ")
                    .append(Math.round(100 * bandit.mean(present) / bandit.mean(arm)))
                    .append("% of their present time");
        }
        return reason.append("; staying has lost ")
                .append(Math.round(lostNanos[arm] / 1e6))
                .append(" ms, and a repack costs about ")
                .append(Math.round(costNanos / 1e6))
                .append(" ms")
                .toString();
    }

    /** Only advice earns a layout the benefit of the doubt, since each exploration is a hitch for the player. */
    private double speedUp(Bandit bandit, int arm, int advised, double promise) {
        if (bandit.plays(arm) == 0) {
            return promise;
        }
        return bandit.mean(arm) / bandit.mean(present)
                + (arm == advised ? bandit.bonus(arm) - bandit.bonus(present) : 0);
    }

    private double price(int arm) {
        return costNanos * policy.payback() * distrust[arm];
    }
}
