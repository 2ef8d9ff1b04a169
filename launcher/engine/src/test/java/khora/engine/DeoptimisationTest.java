package khora.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import khora.api.ecs.Block;
import khora.api.ecs.ComponentData;
import khora.api.game.Game;
import khora.api.game.GameContext;
import khora.api.layout.Layout;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Asks HotSpot itself whether it discards a game's compiled loop. It compiles in the foreground, so timing plays no part. */
@Tag("slow")
class DeoptimisationTest {
    private static final String CHANGING = "changing now";

    @ComponentData
    record Body(float a, float b, float c, float d, float e, float f, float g, float h) {}

    @TempDir
    Path folder;

    /** Runs until its loop is compiled, and then through a repack and a new change filter. */
    static final class Run implements Game {
        @Override
        public void setUp(GameContext game) {
            game.schedule().system("sweep").writes(Body.class).run((_, block) -> sweep(block));
        }

        private static void sweep(Block block) {
            BodyColumn body = block.write(BodyColumn.TYPE);
            addRows(body, block.start(), block.end());
        }

        private static void addRows(BodyColumn body, int start, int end) {
            for (int row = start; row < end; row++) {
                body.a(row, body.a(row) + body.b(row));
            }
        }

        @Override
        public void populate(GameContext game) {
            game.world().spawn(game.world().template(new Body(1, 2, 3, 4, 5, 6, 7, 8)), 2000, _ -> {});
        }

        public static void main(String[] arguments) {
            try (Engine engine = Engine.builder()
                    .game(new Run())
                    .simd(false)
                    .set(arguments[0])
                    .start()) {
                engine.world().setLayout(Body.class, Layout.valueOf(arguments[1]));
                IntStream.range(0, 2000).forEach(_ -> engine.step());
                System.out.println(CHANGING);
                engine.world().setLayout(Body.class, Layout.valueOf(arguments[2]));
                IntStream.range(0, 10).forEach(_ -> engine.step());
                var _ = engine.world().query().changed(Body.class).build();
                IntStream.range(0, 10).forEach(_ -> engine.step());
            }
        }
    }

    /** Returns what the JIT's log says of the loop's optimised code after the changes began. */
    private List<String> fateOfTheLoop(String setting, String from, String to) throws Exception {
        String log = ForkedJvm.run(folder, List.of("-Xbatch", "-XX:+PrintCompilation"), Run.class, setting, from, to);
        List<String> lines = log.lines()
                .filter(line -> line.equals(CHANGING) || line.matches(".* 4 +\\S+::addRows.*"))
                .toList();
        assertThat(lines.indexOf(CHANGING)).as(log).isPositive();
        return lines.subList(lines.indexOf(CHANGING) + 1, lines.size());
    }

    @ParameterizedTest
    @CsvSource({"FIELDS, ROWS", "ROWS, FIELDS"})
    void aRepackAndAChangeFilterLeaveItInPlace(String from, String to) throws Exception {
        assertThat(fateOfTheLoop("layout.precompile=true", from, to)).isEmpty();
    }

    @Test
    void withoutPrecompilingTheyDoNot() throws Exception {
        assertThat(fateOfTheLoop("layout.precompile=false", "FIELDS", "ROWS"))
                .anyMatch(line -> line.contains("made not entrant"));
    }
}
