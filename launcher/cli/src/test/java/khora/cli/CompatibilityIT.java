package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.model.AccessModifier;
import japicmp.model.JApiChangeStatus;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiCompatibilityChangeType;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares the exported API with that of the commit named in {@code .mvn/api-baseline}. */
class CompatibilityIT {
    private static final String BASELINE = ".mvn/api-baseline";
    private static final Pattern EXPORTED =
            Pattern.compile("khora\\.(api\\.(?!spi)\\w+|simd|ecs|scheduler|engine|dcc\\.simulator)\\.[A-Z].*");
    private static final String SOURCES = "khora.api khora.simd khora.ecs khora.scheduler khora.dcc launcher/engine"
            .replaceAll("\\S+", "$0/src/main/java");

    /** What games and plugins implement. The engine implements all other interfaces, so those may gain methods. */
    private static final Pattern IMPLEMENTED_BY_USERS = Pattern.compile(
            ".*[.$](Agent|Codec|Column|Display|Flow|Game|Heuristic|LayoutAdvisor|Monitor|Painter|Profiler|QuadDevice|Sensor|SortKeys|Surface|Tunable|\\w+Task)");

    @TempDir
    Path folder;

    @Test
    void nothingThatTheBaselineExportsHasBroken() throws Exception {
        Programs.require("git");
        assumeTrue(Files.exists(Khora.CHECKOUT.resolve(".git")), "these sources are not in a git repository");
        // A shallow clone may lack the commit. The one that named it has the same API.
        new Shell(folder).run("""
                mkdir baseline && cd baseline
                commit=$(grep -v '^#' "$CHECKOUT/%1$s")
                git -C "$CHECKOUT" cat-file -e "$commit" || commit=$(git -C "$CHECKOUT" log -1 --format=%%H -- %1$s)
                git -C "$CHECKOUT" archive "$commit" %2$s | tar -x
                """.formatted(BASELINE, SOURCES));

        try (Stream<Path> jars = Files.list(Khora.EXAMPLES.resolveSibling("lib"))) {
            assertThat(breaks(
                            compile(folder.resolve("baseline")),
                            jars.filter(jar -> String.valueOf(jar.getFileName()).startsWith("khora-"))
                                    .toList()))
                    .isEmpty();
        }
    }

    @Test
    void theComparisonTellsABreakFromGrowth() throws IOException {
        Path before = api("before", "void gone(); void kept();", "void read();");

        assertThat(breaks(
                        before,
                        List.of(api(
                                "grown",
                                "void gone(); void kept(); void more();",
                                "void read(); default void more() {}"))))
                .isEmpty();
        assertThat(breaks(before, List.of(api("broken", "void kept();", "void read(); void more();"))))
                .containsExactlyInAnyOrder(
                        "khora.api.control.Control METHOD_REMOVED gone",
                        "khora.api.control.Sensor METHOD_ADDED_TO_INTERFACE more");
    }

    private Path api(String name, String control, String sensor) throws IOException {
        Path sources = Files.createDirectory(folder.resolve(name));
        Files.writeString(
                sources.resolve("Control.java"),
                "package khora.api.control; public interface Control {" + control + "}");
        Files.writeString(
                sources.resolve("Sensor.java"), "package khora.api.control; public interface Sensor {" + sensor + "}");
        return compile(sources);
    }

    private static Path compile(Path sources) throws IOException {
        Path classes = sources.resolve("classes");
        Path jar = sources.resolve("api.jar");
        try (Stream<Path> files = Files.walk(sources)) {
            run(
                    "javac",
                    Stream.concat(
                            Stream.of(
                                    "-proc:none",
                                    "-nowarn",
                                    "--add-modules",
                                    "jdk.incubator.vector",
                                    "-cp",
                                    System.getProperty("java.class.path"),
                                    "-d",
                                    classes.toString()),
                            files.map(Path::toString)
                                    .filter(file -> file.endsWith(".java") && !file.endsWith("module-info.java"))));
        }
        run("jar", Stream.of("--create", "--file", jar.toString(), "-C", classes.toString(), "."));
        return jar;
    }

    private static void run(String tool, Stream<String> arguments) {
        StringWriter said = new StringWriter();
        assertThat(ToolProvider.findFirst(tool)
                        .orElseThrow()
                        .run(new PrintWriter(said), new PrintWriter(said), arguments.toArray(String[]::new)))
                .as(said::toString)
                .isZero();
    }

    private static List<String> breaks(Path baseline, List<Path> current) {
        JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
        options.setAccessModifier(AccessModifier.PROTECTED);
        options.getClassPathEntries()
                .addAll(List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1)));
        List<JApiClass> types = new JarArchiveComparator(options)
                        .compare(
                                List.of(new JApiCmpArchive(baseline.toFile(), "baseline")),
                                current.stream()
                                        .map(jar -> new JApiCmpArchive(jar.toFile(), "current"))
                                        .toList())
                        .stream()
                        .filter(type ->
                                EXPORTED.matcher(type.getFullyQualifiedName()).matches()
                                        && type.getChangeStatus() != JApiChangeStatus.NEW)
                        .toList();
        assertThat(types).isNotEmpty();
        return types.stream()
                .flatMap(type -> Stream.of(
                                breaksIn(type, type, ""),
                                breaksIn(type, type.getSuperclass(), "superclass"),
                                type.getInterfaces().stream()
                                        .flatMap(each -> breaksIn(type, each, each.getFullyQualifiedName())),
                                type.getConstructors().stream().flatMap(each -> breaksIn(type, each, "constructor")),
                                type.getMethods().stream().flatMap(each -> breaksIn(type, each, each.getName())),
                                type.getFields().stream().flatMap(each -> breaksIn(type, each, each.getName())))
                        .flatMap(found -> found))
                .toList();
    }

    private static Stream<String> breaksIn(JApiClass type, JApiCompatibility part, String name) {
        boolean mayGrow =
                !IMPLEMENTED_BY_USERS.matcher(type.getFullyQualifiedName()).matches();
        return part.getCompatibilityChanges().stream()
                .filter(change -> !change.isBinaryCompatible() || !change.isSourceCompatible())
                .filter(change ->
                        !(mayGrow && change.getType() == JApiCompatibilityChangeType.METHOD_ADDED_TO_INTERFACE))
                .map(change -> type.getFullyQualifiedName() + " " + change.getType() + " " + name);
    }
}
