package khora.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import khora.api.game.Game;
import khora.api.game.GameContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
