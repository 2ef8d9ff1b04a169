package khora.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import khora.api.ecs.ComponentData;
import khora.api.game.Game;
import khora.api.game.GameContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Five million entities take more than half of a heap of 340 MB, so there is no room for a second world. */
@Tag("slow")
class SmallHeapTest {
    private static final int ENTITIES = 5_000_000;

    @ComponentData
    record Wide(long a, long b, long c) {}

    @TempDir
    Path folder;

    /** Resumes, says what it began with, and runs until an autosave has replaced an earlier save. */
    static final class Run implements Game {
        @Override
        public void setUp(GameContext game) {
            game.schedule().system("count").writes(Wide.class).run((_, block) -> {
                WideColumn wide = block.write(WideColumn.TYPE);
                wide.a(block.start(), wide.a(block.start()) + 1);
            });
        }

        @Override
        public void populate(GameContext game) {
            game.world().spawn(game.world().template(new Wide(1, 2, 3)), ENTITIES, _ -> {});
        }

        public static void main(String[] arguments) throws IOException {
            Path file = Path.of("game.sav");
            Path previous = Path.of("game.sav.previous");
            Files.deleteIfExists(previous);
            EngineBuilder builder = Engine.builder().game(new Run()).simd(false).events(Path.of("events.jsonl"));
            try (Engine engine =
                    builder.resume(file).saveEvery(Duration.ofMillis(100), file).start()) {
                System.out.println(
                        engine.world().entityCount() + (engine.world().step() == 0 ? " new" : " loaded"));
                while (!Files.exists(previous)) {
                    engine.frame(engine.awaitNextFrame());
                }
            }
        }
    }

    private String run() throws Exception {
        return ForkedJvm.run(folder, List.of("-Xmx340m", "-XX:+UseG1GC"), Run.class);
    }

    @Test
    void theyAreSavedWithAnAlertAndLoadedAgain() throws Exception {
        assertThat(run()).contains(ENTITIES + " new");
        assertThat(run()).contains(ENTITIES + " loaded");
        assertThat(folder.resolve("events.jsonl"))
                .content()
                .contains("alert", "the heap has no room for a copy")
                .doesNotContain("was not saved");
    }
}
