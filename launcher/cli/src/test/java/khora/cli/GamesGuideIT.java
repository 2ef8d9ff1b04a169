package khora.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The code of {@code docs/games.md}, against the jars that are shipped. */
class GamesGuideIT {
    private static final Pattern EXAMPLE = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);

    /** Each example is the body of a method, and the fields are the names that the page introduces. */
    @SuppressWarnings("InlineFormatString")
    private static final String GAME = """
            import java.nio.file.Path;
            import java.util.List;
            import khora.api.audio.*;
            import khora.api.ecs.*;
            import khora.api.game.*;
            import khora.api.render.*;
            import khora.api.schedule.*;
            import khora.engine.Engine;
            import khora.tilemap.*;

            class MyGame implements Game {
                GameContext context;
                Input input;
                Frame frame;
                DrawList list;
                Camera camera;
                double seconds;

                public void setUp(GameContext context) {}

                public void populate(GameContext context) {}

            %s}
            """;

    @TempDir
    Path folder;

    @Test
    void everyExampleCompiles() throws IOException {
        List<String> examples = EXAMPLE.matcher(Files.readString(Checkout.ROOT.resolve("docs/games.md")))
                .results()
                .map(match -> match.group(1))
                .toList();
        String methods = IntStream.range(0, examples.size())
                .mapToObj(i -> "void example" + i + "() throws Exception {\n" + examples.get(i) + "}\n")
                .collect(joining());
        Path source = Files.writeString(folder.resolve("MyGame.java"), GAME.formatted(methods));
        String[] arguments = {"-proc:none", "-cp", classPath(), "-d", folder.toString(), source.toString()};
        ByteArrayOutputStream problems = new ByteArrayOutputStream();

        int status = ToolProvider.getSystemJavaCompiler().run(null, problems, problems, arguments);

        assertThat(examples).isNotEmpty();
        assertThat(status).as(problems.toString(UTF_8)).isZero();
    }

    private static String classPath() throws IOException {
        try (Stream<Path> jars = Files.list(Checkout.LIB)) {
            return Stream.concat(jars, Stream.of(Checkout.INSTALLATION.resolve("optional/khora.tilemap.jar")))
                    .map(Path::toString)
                    .collect(joining(File.pathSeparator));
        }
    }
}
