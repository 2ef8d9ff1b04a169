package khora.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import khora.api.game.Game;
import khora.api.game.GameContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sample.Total;

class GameLifeTest {
    @TempDir
    Path folder;

    private GameContext game;

    private EngineBuilder atRate(int stepsPerSecond) {
        return Engine.builder().dataFolder(folder.resolve("a/b")).game(new Game() {
            @Override
            public void setUp(GameContext context) {
                game = context;
                context.setStepsPerSecond(stepsPerSecond);
            }

            @Override
            public void populate(GameContext context) {}
        });
    }

    @Test
    void aGameSetsARateThatNeedsMoreStepsThanAFrameWouldHaveCaughtUpOn() {
        try (Engine engine = atRate(1000).start()) {
            engine.frame(20_000_000);

            assertThat(engine.world().step()).isEqualTo(20);
            assertThatThrownBy(() -> game.setStepsPerSecond(30)).hasMessageContaining("runs at 1000 steps");
        }
    }

    @Test
    void aLargeWorldHasBeenThroughAFullCollectionBeforeItsFirstFrame() {
        AtomicReference<WeakReference<Object>> garbage = new AtomicReference<>();
        Game large = new Game() {
            @Override
            public void setUp(GameContext context) {}

            @Override
            public void populate(GameContext context) {
                context.world().spawn(context.world().template(new Total(0)), 500_000, _ -> {});
                Object old = new Object();
                // Once it has been promoted, no collection of the young generation can take it.
                System.gc();
                garbage.set(new WeakReference<>(old));
            }
        };

        try (Engine _ = Engine.builder().game(large).start()) {
            assertThat(garbage.get().get()).isNull();
        }
    }

    @Test
    void aTraceHoldsTheRate() {
        Path trace = folder.resolve("run.trace");
        try (Engine engine = atRate(120).record(trace).start()) {
            engine.step();
        }

        assertThatThrownBy(() -> atRate(60).replay(trace).start()).hasMessageContaining("at 120 steps a second");
    }

    @Test
    void theDataFolderIsMadeOnlyWhenItIsAskedFor() {
        try (Engine _ = atRate(60).start()) {
            assertThat(folder.resolve("a")).doesNotExist();
            assertThat(game.dataFolder()).isEqualTo(folder.resolve("a/b")).isDirectory();
        }
    }
}
