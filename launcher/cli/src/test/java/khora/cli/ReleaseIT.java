package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import khora.engine.Engine;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * Runs what release 0.1.0 wrote and compiled, and expects the state hashes that it reported. {@code record.sh}, beside
 * those files, shows how each was made. A failure here means that users' files or jars have broken.
 */
class ReleaseIT {
    private static final Path KEPT = Checkout.ROOT.resolve("launcher/cli/src/test/resources/release-0.1.0");
    private static final String RUN = "run --headless --unpaced --simd off ";
    private static final String MEADOW = RUN + "./meadow.jar --plugins ./plugins ";
    private static final String GALE = "--set agents.wind.mode.manual=gale ";

    @TempDir
    Path folder;

    /** The tests work on copies, so that nothing a run writes or upgrades can change the kept files. */
    @BeforeEach
    void copyTheKeptFiles() throws IOException {
        try (Stream<Path> files = Files.walk(KEPT)) {
            for (Path file : files.skip(1).toList()) {
                Files.copy(file, folder.resolve(KEPT.relativize(file)));
            }
        }
    }

    private static String recordedHash(String name) throws IOException {
        Properties hashes = new Properties();
        try (Reader reader = Files.newBufferedReader(KEPT.resolve("hashes.properties"))) {
            hashes.load(reader);
        }
        assertThat(hashes).containsKey(name);
        return hashes.getProperty(name);
    }

    private static void assertEndsAsRecorded(String name, JsonNode report) throws IOException {
        assertThat(report.get("stateHash").asString()).isEqualTo(recordedHash(name));
    }

    private JsonNode run(String arguments) {
        return KhoraInProcess.report(folder, arguments);
    }

    private String hashAfterLoading(Path game, String save) {
        try (Engine engine = Engine.builder()
                .game(game)
                .simd(false)
                .load(folder.resolve(save))
                .start()) {
            return "%016x".formatted(engine.world().stateHash());
        }
    }

    @Test
    void theSwarmEndsInTheSameState() throws IOException {
        assertEndsAsRecorded("swarm", run(RUN + "--entities 300 --frames 120"));
    }

    @Test
    @Tag("slow")
    void aSwarmOfSeveralPagesEndsInTheSameStateWithVectorsAndWorkers() throws Exception {
        try (KhoraProcess khora = KhoraProcess.start(
                folder,
                "run --headless --unpaced --entities 20000 --frames 300 --seed 5 --workers 3 --set render.enabled=false --report run.json",
                process -> process.environment().remove("KHORA_JAVA_OPTS"))) {
            CommandResult result = khora.await();
            assertThat(result.status()).as(result.err()).isZero();
        }

        assertEndsAsRecorded("swarm.large", JsonFiles.read(folder.resolve("run.json")));
    }

    @Test
    void aSaveOfTheSwarmLoadsWhole() throws IOException {
        assertThat(hashAfterLoading(Checkout.EXAMPLES.resolve("khora.swarm.jar"), "swarm.sav"))
                .isEqualTo(recordedHash("swarm"));
    }

    @Test
    void aSaveOfTheSwarmGoesOnAsItDid() throws IOException {
        assertEndsAsRecorded("swarm.resumed", run(RUN + "--load ./swarm.sav --frames 60"));
    }

    @Test
    void aTraceOfTheSwarmReplaysWithTodaysStockBundles() throws IOException {
        JsonNode report = run(RUN + "--entities 300 --replay ./swarm.trace");

        assertEndsAsRecorded("swarm.trace", report);
        assertThat(report.get("strategies").propertyNames()).contains("render");
    }

    @Test
    void aTraceWhoseFirstAgentsCreatedSingletonsReplays() throws IOException {
        assertEndsAsRecorded("frost.trace", run(RUN + "--entities 300 --plugins ./frost --replay ./frost.trace"));
    }

    @Test
    void aRecordedReplayKeepsTheRulesOfItsTrace() throws IOException {
        run(MEADOW + "--replay ./meadow.trace --record ./again.trace");

        assertEndsAsRecorded("meadow.trace", run(MEADOW + "--replay ./again.trace"));
    }

    @Test
    void theReleasedGameEndsInTheSameState() throws IOException {
        assertEndsAsRecorded("meadow.alone", run(RUN + "./meadow.jar --frames 100"));
    }

    /** In a process, because only the module path shows whether all that generated code calls is still exported. */
    @Test
    void theReleasedGameWithTheReleasedAgentEndsInTheSameState() throws Exception {
        assertEndsAsRecorded("meadow", KhoraProcess.report(folder, MEADOW + GALE + "--frames 82"));
    }

    @Test
    void theReleasedGameAndAgentPassTheChecks() throws IOException {
        JsonNode report = run(MEADOW + GALE + "--frames 82 --checks");

        assertEndsAsRecorded("meadow", report);
        assertThat(report.get("failedFrames").asInt()).isZero();
    }

    @Test
    void theReleasedColumnsFollowRepacks() throws IOException {
        JsonNode report = run(MEADOW + GALE + "--frames 82 --repack-every 5");

        assertEndsAsRecorded("meadow", report);
        assertThat(report.get("repacks").asInt()).isPositive();
    }

    @Test
    void aSaveWithEveryPartOfTheFormatLoadsWhole() throws IOException {
        assertThat(hashAfterLoading(folder.resolve("meadow.jar"), "meadow.sav")).isEqualTo(recordedHash("meadow"));
    }

    /** The hash leaves out unread events and unseen changes. The game adds them up, so they show once it goes on. */
    @Test
    void aSaveWithEveryPartOfTheFormatGoesOnAsItDid() throws IOException {
        assertEndsAsRecorded("meadow.resumed", run(MEADOW + GALE + "--load ./meadow.sav --frames 60"));
    }

    /** In format 1, a mode that a fixed step sets waits for the next frame. This trace has four steps in a frame. */
    @Test
    void aTraceWhoseStepsSetModesReplaysUnderTheRulesOfItsFormat() throws IOException {
        assertEndsAsRecorded("meadow.trace", run(MEADOW + "--replay ./meadow.trace"));
    }

    @Test
    void aLayoutProfileIsApplied() throws IOException {
        JsonNode report = run(
                RUN + "--entities 300 --frames 20 --layout-profile ./layouts.toml --save-layout-profile ./again.toml");

        assertEndsAsRecorded("swarm.repacked", report);
        assertThat(report.at("/layouts/Vitals").asString()).isEqualTo("split");
        assertThat(report.get("repacks").asInt()).isZero();
        assertThat(Files.readAllLines(folder.resolve("again.toml")))
                .containsAll(Files.readAllLines(folder.resolve("layouts.toml")).stream()
                        .filter(line -> line.contains("swarm."))
                        .toList());
    }

    @Test
    void settingsTakeEffect() throws IOException {
        JsonNode report = run("run --headless --unpaced --entities 300 --frames 20 --config ./settings.toml");

        assertEndsAsRecorded("swarm.settings", report);
        assertThat(report.get("workers").asInt()).isEqualTo(3);
        assertThat(report.get("vectorBits").asInt()).isZero();
        assertThat(report.at("/strategies/render").asString()).isEqualTo("blocks");
        assertThat(report.get("plugins"))
                .filteredOn(plugin -> !plugin.get("state").asString().equals("active"))
                .extracting(plugin -> plugin.get("name").asString() + " "
                        + plugin.get("state").asString())
                .containsExactly("khora.battery disabled");
    }

    @Test
    void aScenarioGivesTheSameFrames() throws IOException {
        run("simulate ./scenario.toml --csv ./today.csv");

        assertThat(withoutTheMultiplier("today.csv")).isEqualTo(withoutTheMultiplier("scenario.csv"));
    }

    /** The multiplier is the controller's opinion, which may improve. The release's other columns follow from the scenario, and any more come after them. */
    private List<String> withoutTheMultiplier(String csv) throws IOException {
        int released =
                Files.readAllLines(folder.resolve("scenario.csv")).getFirst().split(",", -1).length;
        return Files.readAllLines(folder.resolve(csv)).stream()
                .map(row -> String.join(",", List.of(row.split(",", -1)).subList(0, released)))
                .map(row -> row.replaceFirst("^((?:[^,]*,){4})[^,]*,", "$1"))
                .toList();
    }

    /** Does what {@code docs/upgrading.md} says to the pom that the release wrote, which the jar carries. */
    @Test
    @Tag("slow")
    void aProjectOfTheReleaseMovesToThisVersionByTwoProperties() throws Exception {
        Path sources = Files.createDirectories(folder.resolve("meadow/src/main/java/meadow"));
        Files.copy(folder.resolve("sources/Meadow.java"), sources.resolve("Meadow.java"));
        try (FileSystem jar = FileSystems.newFileSystem(folder.resolve("meadow.jar"))) {
            Files.writeString(
                    folder.resolve("meadow/pom.xml"),
                    Files.readString(jar.getPath("META-INF/maven/meadow/meadow/pom.xml"))
                            .replaceFirst("(?<=<khora.version>)[^<]*", Checkout.VERSION)
                            .replaceFirst(
                                    "(?<=<khora.repository>)[^<]*",
                                    Checkout.INSTALLATION
                                            .resolve("repository")
                                            .toUri()
                                            .toString()));
        }

        // The pom names the JDK of the machine that it was written on.
        new UserShell(folder).run("mvn -q -f meadow package -Dkhora.jdk='" + System.getProperty("java.home") + "'");

        assertEndsAsRecorded("meadow.alone", run(RUN + "./meadow/target/meadow.jar --frames 100"));
    }
}
