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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualTest {
    private static final Pattern EXAMPLE = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);

    @TempDir
    Path folder;

    @Test
    void everyExampleCompilesAndTheFirstPrintsWhatItSays() throws Exception {
        List<String> examples = EXAMPLE.matcher(Files.readString(Path.of("../docs/ecs.md")))
                .results()
                .map(match -> match.group(1))
                .toList();
        Path source = Files.writeString(folder.resolve("Demo.java"), asOneClass(examples));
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
        Process demo = new ProcessBuilder(java, "-cp", classPath, "Demo")
                .redirectErrorStream(true)
                .start();
        String printed = new String(demo.getInputStream().readAllBytes(), UTF_8);
        assertThat(demo.waitFor()).as(printed).isZero();
        assertThat(examples.getFirst()).contains("// " + printed.strip() + "\n");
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
