package khora.ecs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualTest {
    private static final Pattern EXAMPLE = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);

    @TempDir
    Path folder;

    @Test
    void everyExampleCompilesAndTheFirstPrintsWhatItSays() throws Exception {
        List<String> examples = examplesIn("ecs.md");

        assertThat(examples.getFirst())
                .contains("// " + run("Demo", asOneClass(examples)).strip() + "\n");
    }

    /** The first example is a whole class, and the others are declarations in it. */
    @Test
    @Tag("slow")
    void soDoThoseOnCollections() throws Exception {
        List<String> examples = examplesIn("collections.md");
        String first = examples.getFirst();

        String printed = run(
                "Squads",
                first.substring(0, first.lastIndexOf('}')) + String.join("", examples.subList(1, examples.size()))
                        + "}");

        assertThat(first)
                .containsSubsequence(
                        printed.lines().map(line -> "// " + line + "\n").toList());
    }

    private static List<String> examplesIn(String page) throws IOException {
        return EXAMPLE.matcher(Files.readString(Path.of("../docs", page)))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    /** Compiles and runs a class, and returns what it printed. */
    private String run(String name, String text) throws IOException, InterruptedException {
        Path source = Files.writeString(folder.resolve(name + ".java"), text);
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
        Process demo = new ProcessBuilder(java, "-cp", classPath, name)
                .redirectErrorStream(true)
                .start();
        String printed = new String(demo.getInputStream().readAllBytes(), UTF_8);
        assertThat(demo.waitFor()).as(printed).isZero();
        return printed;
    }

    /** The first example is a whole class. The others are declarations, or statements that use its variables. */
    private static String asOneClass(List<String> examples) {
        String first = examples.getFirst();
        StringBuilder source = new StringBuilder("import java.nio.file.Path; import java.util.Set;\n");
        source.append(first, 0, first.lastIndexOf('}'));
        for (int i = 1; i < examples.size(); i++) {
            String example = examples.get(i);
            source.append(
                    example.startsWith("record")
                            ? example
                            : "void example%d(World world, Entity ship, Query moving) throws Exception {%s}"
                                    .formatted(i, example));
        }
        return source.append('}').toString();
    }
}
