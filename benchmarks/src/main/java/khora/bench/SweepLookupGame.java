package khora.bench;

import java.util.function.IntPredicate;
import khora.api.game.Game;
import khora.api.game.GameContext;

/**
 * A game that alternates between two access patterns on a 16-field component: sweeping half of the fields in row order,
 * and reading all of them by random lookup. Each pattern favours a different layout.
 */
final class SweepLookupGame implements Game {
    private static final int LOOKUPS_PER_FRAME = 20_000;

    private final int entities;
    private final IntPredicate looksUp;
    private long[] ids = {};

    /** Keeps the lookups from being optimised away. */
    float sum;

    /** Extra time for the system that looks up or sweeps, with which a measurement makes the present layout look bad. */
    long handicapNanos;

    /** {@code looksUp} says, for a step number, whether that step does lookups instead of a sweep. */
    SweepLookupGame(int entities, IntPredicate looksUp) {
        this.entities = entities;
        this.looksUp = looksUp;
    }

    @Override
    public void setUp(GameContext game) {
        game.schedule()
                .system("sweep")
                .writes(LayoutWorkloads.Fat.class)
                .when(scope -> !looksUp.test((int) scope.step()))
                .run((_, block) -> {
                    LayoutWorkloads.sweepHalfOfFat(block);
                    spin(block.offset() == 0 ? handicapNanos : 0);
                });
        game.schedule()
                .system("look up")
                .mayRead(LayoutWorkloads.Fat.class)
                .after("sweep")
                .when(scope -> looksUp.test((int) scope.step()))
                .runOnce((frame, block) -> {
                    int from = (int) (frame.number() % (entities / LOOKUPS_PER_FRAME)) * LOOKUPS_PER_FRAME;
                    sum += LayoutWorkloads.lookUpFat(block, ids, from, LOOKUPS_PER_FRAME);
                    spin(handicapNanos);
                });
    }

    @Override
    public void populate(GameContext game) {
        ids = LayoutWorkloads.spawn(game.world(), LayoutWorkloads.FAT, entities);
    }

    private static void spin(long nanos) {
        for (long end = System.nanoTime() + nanos; System.nanoTime() - end < 0; ) {
            Thread.onSpinWait();
        }
    }
}
