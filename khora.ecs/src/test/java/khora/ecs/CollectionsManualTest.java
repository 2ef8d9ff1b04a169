package khora.ecs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CollectionsManualTest {
    private static final Pattern EXAMPLE = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);

    @TempDir
    Path folder;

    /** The first example is a whole class, and the others are declarations in it. */
    @Test
    @Tag("slow")
    void everyExampleCompilesAndTheFirstPrintsWhatItSays() throws Exception {
        List<String> examples = EXAMPLE.matcher(Files.readString(Path.of("../docs/collections.md")))
                .results()
                .map(match -> match.group(1))
                .toList();
        String first = examples.getFirst();
        Path source = Files.writeString(
                folder.resolve("Squads.java"),
                first.substring(0, first.lastIndexOf('}')) + String.join("", examples.subList(1, examples.size()))
                        + "}");
        String classPath = System.getProperty("java.class.path") + File.pathSeparator + folder;
        ByteArrayOutputStream problems = new ByteArrayOutputStream();

        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        problems,
                        problems,
                        "-proc:full",
                        "-cp",
                        classPath,
                        "-d",
                        folder.toString(),
                        source.toString());
        assertThat(status).as(problems.toString(UTF_8)).isZero();

        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process demo = new ProcessBuilder(java, "-cp", classPath, "Squads")
                .redirectErrorStream(true)
                .start();
        String printed = new String(demo.getInputStream().readAllBytes(), UTF_8);
        assertThat(demo.waitFor()).as(printed).isZero();
        assertThat(first)
                .containsSubsequence(
                        printed.lines().map(line -> "// " + line + "\n").toList());
    }
}
