package khora.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.IntStream;
import khora.api.ecs.ComponentData;
import khora.api.ecs.EventReader;
import khora.api.ecs.SaveException;
import khora.api.ecs.Snapshot;
import khora.api.game.Key;
import khora.api.schedule.Phase;
import khora.api.schedule.Resimulator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import sample.Total;

class RollbackTest extends EngineFixture {
    @ComponentData
    record Bang(int step, int loudness) {}

    private final Map<Long, Integer> inputs = new HashMap<>();
    private final List<String> heard = new ArrayList<>();
    private final Queue<Runnable> inInputPhase = new ArrayDeque<>();
    private Resimulator resimulator;

    /** A step with an input sends a bang. The next step adds it to the total, and an update system hears it. */
    @BeforeEach
    void setUp() {
        start();
        resimulator = game.schedule().resimulator();
        EventReader<Bang, BangColumn> simulation = game.world().reader("simulation", BangColumn.TYPE);
        EventReader<Bang, BangColumn> ears = game.world().reader("ears", BangColumn.TYPE);
        game.schedule().system("correct").in(Phase.INPUT).runExclusive((_, _) -> {
            while (!inInputPhase.isEmpty()) {
                inInputPhase.remove().run();
            }
        });
        game.schedule().system("bang").mayWrite(Total.class).runOnce((_, scope) -> {
            while (simulation.next()) {
                scope.set(
                        hero,
                        new Total(scope.get(hero, Total.class).value()
                                + simulation.get().loudness()));
            }
            if (inputs.containsKey(scope.step())) {
                scope.commands().send(new Bang((int) scope.step(), inputs.get(scope.step())));
            }
        });
        game.schedule().system("hear").in(Phase.UPDATE).runOnce((_, _) -> {
            BangColumn bangs = ears.column();
            while (ears.next()) {
                heard.add(bangs.step(ears.row()) + ":" + bangs.loudness(ears.row()));
            }
        });
    }

    private void steps(int count) {
        IntStream.range(0, count).forEach(_ -> engine.step());
    }

    @Test
    void itEndsWhereTheRightInputsWouldHaveLed() {
        steps(2);
        Snapshot early = engine.world().snapshot();
        inputs.putAll(Map.of(2L, 5, 4L, 7));
        steps(6);
        long right = engine.world().stateHash();
        engine.world().restore(early);
        inputs.remove(4L);
        steps(5);

        inputs.put(4L, 7);
        inInputPhase.add(() -> resimulator.runFrom(early));
        steps(1);

        assertThat(engine.world().step()).isEqualTo(8);
        assertThat(engine.world().stateHash()).isEqualTo(right);
        assertThat(engine.hasGameFailed()).isFalse();
    }

    @Test
    void presentationGetsEachEventOnceHoweverOftenItsStepRuns() {
        steps(1);
        Snapshot early = engine.world().snapshot();
        inputs.putAll(Map.of(1L, 5, 3L, 7));
        steps(4);

        inputs.putAll(Map.of(2L, 6, 3L, 8));
        resimulator.runFrom(early);
        inputs.put(3L, 7);
        resimulator.runFrom(early);
        inputs.put(5L, 9);
        steps(1);

        assertThat(heard).containsExactly("1:5", "3:7", "2:6", "3:8", "5:9");
    }

    @Test
    void aRerunKnowsThatItIsOneSeesNoKeysAndReachesNothingOutside() throws SaveException {
        List<String> seen = new ArrayList<>();
        game.schedule().system("look").runOnce((frame, _) -> {
            seen.add(frame.isRerun() + " " + game.input().isDown(Key.SPACE));
            if (frame.isRerun()) {
                game.quit();
                var _ = game.save(folder.resolve("never.sav"));
                game.schedule().post(_ -> seen.add("posted"));
            }
        });
        game.schedule().system("draw").in(Phase.RENDER).runOnce((_, _) -> seen.add("drawn"));
        Snapshot early = engine.world().snapshot();
        engine.input().key(Key.SPACE, true);
        steps(1);

        inInputPhase.add(() -> resimulator.runFrom(early));
        steps(1);
        engine.saveNow(folder.resolve("later.sav"));

        assertThat(seen).containsExactly("false true", "drawn", "true false", "false true", "drawn");
        assertThat(engine.isOver()).isFalse();
        assertThat(folder.resolve("never.sav")).doesNotExist();
    }

    @Test
    void whatCameFromOutsideTheStepsComesAgainAtTheSameStep() {
        List<Snapshot> before = new ArrayList<>();
        game.schedule().onEnter("menu", world -> world.set(hero, new Total(world.step())));
        for (int step = 0; step < 40; step++) {
            before.add(engine.world().snapshot());
            game.postEvent(new Bang(step, step + 1));
            game.schedule().setMode(step % 7 < 3 ? "menu" : "playing");
            steps(1);
        }
        long hash = engine.world().stateHash();

        for (Snapshot snapshot : before.reversed()) {
            resimulator.runFrom(snapshot);

            assertThat(engine.world().stateHash())
                    .as("from step " + snapshot.step())
                    .isEqualTo(hash);
            assertThat(engine.schedule().mode()).isEqualTo("playing");
        }
        steps(1);
        assertThat(heard).hasSize(40);
    }

    @Test
    void aSnapshotOfTheFutureOrTheFarPastIsRefused() {
        Snapshot first = engine.world().snapshot();
        steps(601);
        Snapshot last = engine.world().snapshot();

        assertThatThrownBy(() -> resimulator.runFrom(first)).hasMessageContaining("0 to 600 steps");
        engine.world().restore(first);
        assertThatThrownBy(() -> resimulator.runFrom(last)).hasMessageContaining("step 601 in a world at step 0");
    }

    @Test
    void itCannotBeginInAStep() {
        Snapshot first = engine.world().snapshot();
        List<String> refusals = new ArrayList<>();
        game.schedule()
                .system("wrong")
                .runExclusive((_, _) -> refusals.add(
                        catchThrowable(() -> resimulator.runFrom(first)).getMessage()));

        steps(1);

        assertThat(refusals).singleElement().asString().contains("Phase.INPUT");
    }
}
