package khora.ecs.layout;

import static khora.ecs.layout.ScriptedGame.LOOKUP;
import static khora.ecs.layout.ScriptedGame.SWEEP;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import khora.api.ecs.Query;
import khora.api.layout.Layout;
import khora.api.spi.RepackPolicy;
import khora.ecs.layout.ScriptedGame.Body;
import khora.ecs.layout.ScriptedGame.Phase;
import khora.ecs.storage.Invariants;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OnlineRepackTest {
    private static final Phase WRONG_ADVICE = new Phase(0, 20_000, 2, 3, LOOKUP.advice());

    private ScriptedGame game = new ScriptedGame(RepackPolicy.DEFAULT);

    private void restart(boolean sliding, int dwellFrames, double payback) {
        game.close();
        game = new ScriptedGame(new RepackPolicy(sliding, 1500, dwellFrames, payback, 4_000_000, 0.85));
    }

    @AfterEach
    void close() {
        game.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void longPhasesEachGetTheirLayoutAndBeatEitherFixedOne(boolean sliding) {
        restart(sliding, 300, 2);
        double total = 0;
        for (int cycle = 0; cycle < 3; cycle++) {
            for (Phase phase : List.of(SWEEP, LOOKUP)) {
                total += game.play(phase, 600);
                double settled = game.play(phase, 600);
                total += settled;
                assertThat(settled).isEqualTo(600);
            }
        }

        assertThat(game.repacks).hasSize(5);
        assertThat(total).isLessThan(0.75 * 3 * 1200 * (SWEEP.fieldsMs() + LOOKUP.fieldsMs()));
        assertThat(game.repacks.getFirst().reason()).contains("it is looked up", "staying has lost", "a repack costs");
        assertThat(game.repacks.getLast().reason()).contains("measured at 50%");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 20, 30, 45, 50})
    void phasesTooShortToPayLeaveTheLayoutAlone(int frames) {
        while (game.frames < 20_000) {
            game.play(SWEEP, frames);
            game.play(LOOKUP, frames);
        }

        assertThat(game.repacks).isEmpty();
    }

    @Test
    void theSameMeasurementsGiveTheSameDecisions() {
        try (ScriptedGame twin = new ScriptedGame(RepackPolicy.DEFAULT)) {
            for (ScriptedGame each : List.of(game, twin)) {
                each.play(LOOKUP, 700);
                each.play(SWEEP, 700);
            }

            assertThat(twin.repacks).hasSize(2).isEqualTo(game.repacks);
            assertThat(twin.repackFrames).isEqualTo(game.repackFrames);
        }
    }

    @Test
    void aWorseTrialIsUndoneAndIsNotInTheProfile() {
        while (game.repacks.isEmpty()) {
            game.play(WRONG_ADVICE, 1);
        }
        assertThat(game.layout()).isEqualTo(Layout.ROWS);
        assertThat(game.keeper.learnt().get("test.Body").layout()).isEqualTo(Layout.FIELDS);

        game.play(WRONG_ADVICE, 5000);

        assertThat(game.layout()).isEqualTo(Layout.FIELDS);
        assertThat(game.repacks).hasSize(2);
        assertThat(game.repacks.getLast().reason()).contains("undone", "50% longer");
    }

    @ParameterizedTest
    @CsvSource({"true, ROWS", "false, FIELDS"})
    void onlyASlidingWindowGivesAFailedLayoutAnotherChance(boolean sliding, Layout expected) {
        restart(sliding, 300, 2);
        game.play(WRONG_ADVICE, 600);

        game.play(LOOKUP, 5000);

        assertThat(game.layout()).isEqualTo(expected);
    }

    @Test
    void theLossMustPayForTheRepackWithItsRecompilation() {
        int[] waits = new int[2];
        for (int run = 0; run < waits.length; run++) {
            restart(true, 0, 2);
            game.recompileMs = run == 0 ? 20 : 600;
            game.play(LOOKUP, 900);
            game.play(SWEEP, 900);
            waits[run] = game.repackFrames.get(1) - 900;
        }

        assertThat(waits[0]).isLessThan(150);
        assertThat(waits[1]).isGreaterThan(300);
    }

    @Test
    void aGainThatWouldNeverCoverTheCostIsNotTaken() {
        game.play(new Phase(0, 100, 0.004, 0.002, LOOKUP.advice()), 50_000);

        assertThat(game.repacks).isEmpty();
    }

    @Test
    void aLayoutIsKeptForTheDwellTime() {
        restart(true, 2000, 2);
        game.play(LOOKUP, 600);
        game.play(SWEEP, 3000);

        assertThat(game.repackFrames.get(1) - game.repackFrames.get(0)).isBetween(2000, 2015);
    }

    @Test
    void memoryPressureDeclinesARepackUntilItPasses() {
        game.memoryPressure = 0.9;
        game.play(LOOKUP, 1000);
        assertThat(game.repacks).isEmpty();

        game.memoryPressure = 0.5;
        game.play(LOOKUP, 15);
        assertThat(game.layout()).isEqualTo(Layout.ROWS);
    }

    @Test
    void aPinnedComponentIsAdvisedButNotMoved() {
        var _ = game.world.query().reads(Body.class).arrays(Body.class).build();
        game.play(LOOKUP, 1000);

        assertThat(game.world.layoutAdvice()).containsEntry("Body", LOOKUP.advice());
        assertThat(game.repacks).isEmpty();
        assertThat(game.keeper.learnt()).isEmpty();
    }

    @Test
    void aCopyOverTheBudgetIsSpreadOverFramesAndChangesNothingThatShows() {
        game.nanosPerPage = 5_000_000;
        Query changed = game.world.query().changed(Body.class).build();
        changed.forEach(_ -> {});
        long hash = game.world.stateHash();
        long epoch = game.world.epoch("bodies");
        while (game.repacks.isEmpty()) {
            game.play(LOOKUP, 1);
        }

        List<Long> left = new ArrayList<>();
        for (int frame = 0; frame < 4; frame++, game.play(LOOKUP, 1)) {
            left.add(pagesLeft());
            Invariants.check(game.world);
            assertThat(game.world.stateHash()).isEqualTo(hash);
            assertThat(game.world.epoch("bodies")).isEqualTo(epoch);
            changed.forEach(_ -> Assertions.fail("A repack is no change"));
            game.world
                    .query()
                    .reads(Body.class)
                    .build()
                    .forEach(block -> assertThat(block.read(BodyColumn.TYPE).get(1))
                            .isEqualTo(new Body((float) (block.offset() + 1), 1, 2, "body")));
        }

        assertThat(left).containsExactly(3L, 2L, 1L, 0L);
    }

    @Test
    void aPinFinishesACopyThatIsUnderWay() {
        game.play(LOOKUP, 600);
        game.nanosPerPage = 5_000_000;
        while (game.repacks.size() < 2) {
            game.play(SWEEP, 1);
        }
        assertThat(pagesLeft()).isPositive();

        Query arrays = game.world.query().reads(Body.class).arrays(Body.class).build();

        assertThat(pagesLeft()).isZero();
        game.play(LOOKUP, 600);
        arrays.forEach(
                block -> assertThat(block.read(BodyColumn.TYPE).xArray()[1]).isEqualTo((float) (block.offset() + 1)));
    }

    private long pagesLeft() {
        return game.body.pages().stream()
                .filter(page -> game.body.on(page).arrayLayout() != game.body.arrayLayout())
                .count();
    }

    @Test
    void learningAllocatesNothing() {
        game.play(LOOKUP, 600);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int run = 0; run < 5; run++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int frame = 0; frame < 300; frame++) {
                game.counters.lookups += 20_000;
                game.counters.nanos += 1_000_000;
                game.keeper.betweenFrames();
            }
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }

        assertThat(least).isZero();
    }

    @Test
    void aFrameWithoutSlackCopiesOnlyOnePage() {
        game.nanosPerPage = 5_000_000;
        while (game.repacks.isEmpty()) {
            game.play(LOOKUP, 1);
        }
        game.nanosPerPage = 1;

        game.keeper.withinFrame(0);

        assertThat(pagesLeft()).isEqualTo(2);
    }

    @Test
    void spareTimeTakesThePlaceOfTheBudget() {
        game.nanosPerPage = 5_000_000;
        while (game.repacks.isEmpty()) {
            game.play(LOOKUP, 1);
        }

        game.keeper.betweenFrames(8_000_000);

        assertThat(pagesLeft()).isOne();
    }
}
