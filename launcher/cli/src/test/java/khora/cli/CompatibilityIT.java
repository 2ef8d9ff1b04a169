package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.model.AccessModifier;
import japicmp.model.JApiChangeStatus;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiCompatibilityChangeType;
import japicmp.model.JApiHasAccessModifier;
import japicmp.model.JApiMethod;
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
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares the exported API with that of the commit named in {@code .mvn/api-baseline}. */
@Tag("slow")
class CompatibilityIT {
    private static final String BASELINE = ".mvn/api-baseline";
    private static final Pattern EXPORTED = Pattern.compile(
            "khora\\.(api\\.(?!spi|media)\\w+|simd|ecs|scheduler|engine|window|media|tilemap|dcc\\.simulator)\\."
                    + "(?!Typesetter|SoundDecoder|GeneratedNames|DefaultValues)[A-Z].*");

    /** The build copies them there. Today's Khora may depend on others. */
    private static final Path BASELINE_LIBRARIES = Checkout.INSTALLATION.resolveSibling("api-baseline-libraries");

    /** The folders of the baseline's modules, as they were at that commit. */
    private static final String SOURCES = "khora.api khora.simd khora.ecs khora.scheduler khora.dcc launcher/engine"
            .replaceAll("\\S+", "$0/src/main/java");

    /** What games and plugins implement. The engine implements all other interfaces, so those may gain methods. */
    private static final Pattern IMPLEMENTED_BY_USERS = Pattern.compile(
            ".*[.$](Agent|AudioDevice|Codec|Column|Display|Effects|EntityHook|Flow|Game|Glyphs|Heuristic|LayoutAdvisor|Monitor|Of1|Of2|Painter|PrivateState|Profiler|QuadDevice|Sensor|SortKeys|Surface|Tunable|\\w+Task)");

    @TempDir
    static Path baselineFolder;

    private static Path baselineJar;

    @TempDir
    Path folder;

    @Test
    void nothingThatTheBaselineExportsHasBroken() throws Exception {
        assertThat(breaks(baseline(), khoraJars())).isEmpty();
    }

    @Test
    void losingARealModuleIsFoundOut() throws Exception {
        List<Path> withoutSimd = khoraJars().stream()
                .filter(jar -> !String.valueOf(jar.getFileName()).startsWith("khora-simd"))
                .toList();

        assertThat(breaks(baseline(), withoutSimd)).contains("khora.simd.UniformGrid CLASS_REMOVED ");
    }

    /** Compiles the baseline from the history, once, against its own libraries and nothing of today's build. */
    private static Path baseline() throws Exception {
        if (baselineJar == null) {
            Prerequisites.gitRepository();
            String commit = Files.readAllLines(Checkout.ROOT.resolve(BASELINE)).getLast();
            UserShell shell = new UserShell(baselineFolder);
            Prerequisites.require(
                    shell.run("git -C \"$CHECKOUT\" cat-file -t %s || true".formatted(commit))
                            .strip()
                            .equals("commit"),
                    "this clone lacks the commit %s, which %s names. 'git fetch --unshallow' brings it"
                            .formatted(commit, BASELINE));
            shell.run("set -o pipefail; mkdir sources; git -C \"$CHECKOUT\" archive %s %s | tar -x -C sources"
                    .formatted(commit, SOURCES));
            baselineJar = compile(baselineFolder.resolve("sources"));
        }
        return baselineJar;
    }

    private static List<Path> khoraJars() throws IOException {
        return jarsIn(Checkout.LIB).stream()
                .filter(jar -> String.valueOf(jar.getFileName()).startsWith("khora-"))
                .toList();
    }

    private static List<Path> jarsIn(Path folder) throws IOException {
        try (Stream<Path> jars = Files.list(folder)) {
            return jars.toList();
        }
    }

    private static List<String> classPath(Path folder) throws IOException {
        return jarsIn(folder).stream().map(Path::toString).toList();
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

    @Test
    void onlyWhatOtherPackagesCouldReachIsKept() throws IOException {
        Path before = seat(
                "before",
                "public Seat(int a) {} Seat(long b) {} protected void shown() {} void hidden() {} public void narrowed() {}");
        Path after = seat("after", "Seat(char c) {} void narrowed() {}");

        assertThat(breaks(before, List.of(after)))
                .contains(
                        "khora.scheduler.Seat METHOD_REMOVED shown",
                        "khora.scheduler.Seat METHOD_LESS_ACCESSIBLE narrowed")
                .containsOnlyOnce("khora.scheduler.Seat CONSTRUCTOR_REMOVED constructor")
                .noneMatch(found -> found.endsWith("hidden"));
    }

    private Path seat(String name, String members) throws IOException {
        Path sources = Files.createDirectory(folder.resolve(name));
        Files.writeString(sources.resolve("Seat.java"), "package khora.scheduler; public class Seat {" + members + "}");
        return compile(sources);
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
                                    String.join(File.pathSeparator, classPath(BASELINE_LIBRARIES)),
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

    private static List<String> breaks(Path baseline, List<Path> current) throws IOException {
        JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
        options.setAccessModifier(AccessModifier.PROTECTED);
        options.setClassPathMode(JarArchiveComparatorOptions.ClassPathMode.TWO_SEPARATE_CLASSPATHS);
        options.setOldClassPath(Stream.concat(Stream.of(baseline.toString()), classPath(BASELINE_LIBRARIES).stream())
                .toList());
        options.setNewClassPath(Stream.concat(current.stream().map(Path::toString), classPath(Checkout.LIB).stream())
                .toList());
        List<JApiClass> types = new JarArchiveComparator(options)
                        .compare(
                                List.of(new JApiCmpArchive(baseline.toFile(), "baseline")),
                                current.stream()
                                        .map(jar -> new JApiCmpArchive(jar.toFile(), "current"))
                                        .toList())
                        .stream()
                        .filter(type ->
                                EXPORTED.matcher(type.getFullyQualifiedName()).matches()
                                        && type.getChangeStatus() != JApiChangeStatus.NEW
                                        && !wasHidden(type))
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

    /** japicmp also reports on what only its own package could reach, which is free to change. */
    private static boolean wasHidden(JApiCompatibility part) {
        return part instanceof JApiHasAccessModifier declared
                && declared.getAccessModifier()
                        .getOldModifier()
                        .filter(access -> access.getLevel() < AccessModifier.PROTECTED.getLevel())
                        .isPresent();
    }

    private static Stream<String> breaksIn(JApiClass type, JApiCompatibility part, String name) {
        if (wasHidden(part)) {
            return Stream.empty();
        }
        // No use of an annotation has to name an element that has a default, but japicmp takes a new one for abstract.
        if (part instanceof JApiMethod method
                && method.getOldMethod().isEmpty()
                && method.getNewMethod()
                        .filter(added -> added.getMethodInfo().getAttribute("AnnotationDefault") != null)
                        .isPresent()) {
            return Stream.empty();
        }
        boolean mayGrow =
                !IMPLEMENTED_BY_USERS.matcher(type.getFullyQualifiedName()).matches();
        return part.getCompatibilityChanges().stream()
                .filter(change -> !change.isBinaryCompatible() || !change.isSourceCompatible())
                .filter(change ->
                        !(mayGrow && change.getType() == JApiCompatibilityChangeType.METHOD_ADDED_TO_INTERFACE))
                .map(change -> type.getFullyQualifiedName() + " " + change.getType() + " " + name);
    }
}
