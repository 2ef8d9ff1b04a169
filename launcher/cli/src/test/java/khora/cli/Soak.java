package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The swarm under everything at once, for a long time. {@code khora soak} runs it, and {@code khora test} does not. */
class Soak extends InstallFixture {
    private static final Duration LENGTH = Duration.ofMinutes(Long.getLong("khora.soak.minutes", 20));
    private static final int READINGS = 10;
    private static final Path GAME = Checkout.EXAMPLES.resolve("khora.swarm.jar");
    private static final String SWARM = "run swarm.jar --headless --entities 20000 --sensor-root . --frames ";
    private static final Path BUNDLES = Checkout.BUNDLES;
    private static final List<Path> JARS = List.of(
            Checkout.EXAMPLES.resolve("khora.half-rate.jar"),
            Checkout.EXAMPLES.resolve("khora.quiet-hours.jar"),
            BUNDLES.resolve("khora.render.jar"),
            BUNDLES.resolve("khora.layout-advisor.jar"),
            BUNDLES.resolve("khora.jvm-sensor.jar"));
    private static final List<String> SETTINGS = List.of(
            "",
            "engine.fps = 120",
            "agents.render.mode = 'stable'",
            "agents.sparks.mode.manual = 'none'",
            "render.enabled = false",
            "plugins.'khora.trend'.enabled = false",
            "engine.fps = 59,5",
            "[engin",
            "plugins.'khora.thermal'.throtling_celsius = 80");

    private record Reading(long heapKilobytes, long threads, long openFiles) {}

    private final Random random = new Random(1);

    private final HttpClient browser = HttpClient.newHttpClient();

    /** The inspector's address, with its token. */
    private String inspector = "";

    @Test
    void nothingFailsNothingGrowsAndTheSimulationIsThatOfAQuietRun() throws Exception {
        Files.createDirectory(folder.resolve("khora-plugins"));
        List<Reading> readings = new ArrayList<>();
        Files.copy(GAME, folder.resolve("swarm.jar"));
        publish("mod", "1.0.0");
        publish("mod", "2.0.0");
        long steps;
        try (KhoraProcess khora = KhoraProcess.start(
                        folder,
                        SWARM + Integer.MAX_VALUE
                                + " --repack-every 97 --inspect --watch --audio-out sound.wav --plugins khora-plugins --plugins plugins --set history.memory_mb=32"
                                + " --events events.jsonl --report soak.json",
                        KhoraProcess::optimise);
                HttpClient _ = browser) {
            inspector = khora.awaitLog("The inspector is at (\\S+)");
            while (readings.size() < READINGS) {
                for (long end = System.nanoTime() + LENGTH.toNanos() / READINGS;
                        end - System.nanoTime() > 0;
                        Thread.sleep(random.nextInt(400))) {
                    meddle();
                    assertThat(ask("GET", "state", "")).contains("\"agents\"");
                }
                emptyTheHistoryAndPause();
                readings.add(read(khora.pid()));
                ask("POST", "time", "&action=resume");
                System.out.println(readings.getLast());
            }
            System.out.println(khora.events().stream()
                    .collect(Collectors.groupingBy(event -> event.get("type").asString(), Collectors.counting())));
            khora.awaitEvent("game.reloaded", "khora.swarm", 1);
            ask("POST", "time", "&action=pause");
            steps = JsonMapper.shared()
                    .readTree(ask("GET", "state", ""))
                    .get("step")
                    .asLong();
            assertThat(khora.stop().status()).isZero();
        }
        JsonNode soaked = JsonFiles.read(folder.resolve("soak.json"));
        System.out.println(soaked.get("frames") + " frames, " + soaked.get("repacks") + " repacks");

        assertThat(soaked.get("failedFrames").asInt()).isZero();
        assertThat(soaked.get("repacks").asInt()).isPositive();
        assertThat(growth(readings, Reading::heapKilobytes)).isLessThan(2048);
        assertThat(growth(readings, Reading::threads)).isLessThan(4);
        assertThat(growth(readings, Reading::openFiles)).isLessThan(4);
        Path quiet = Files.createDirectory(folder.resolve("quiet"));
        Files.copy(GAME, quiet.resolve("swarm.jar"));
        new UserShell(quiet)
                .run(
                        "khora " + SWARM + steps
                                + " --unpaced --set render.enabled=false --set agents.spacing.mode.manual=off --report quiet.json");
        assertThat(soaked.get("stateHash"))
                .isEqualTo(JsonFiles.read(quiet.resolve("quiet.json")).get("stateHash"));
    }

    /** The history's size swings by several keyframes, which would hide a leak. Going on from its first step drops the rest. */
    private void emptyTheHistoryAndPause() throws IOException, InterruptedException {
        ask("POST", "time", "&action=goto&step=0");
        ask("POST", "time", "&action=resume");
        ask("POST", "time", "&action=pause");
    }

    /** Compares the lowest readings of two stretches, which the bundles of the moment do not sway. The start is left out. */
    private static long growth(List<Reading> readings, ToLongFunction<Reading> figure) {
        return readings.subList(7, READINGS).stream().mapToLong(figure).min().orElseThrow()
                - readings.subList(2, 5).stream().mapToLong(figure).min().orElseThrow();
    }

    private String ask(String method, String route, String parameters) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create(inspector.replace("/?", "/" + route + "?") + parameters))
                .method(method, HttpRequest.BodyPublishers.noBody())
                .timeout(Duration.ofSeconds(30))
                .build();
        return browser.send(request, HttpResponse.BodyHandlers.ofString()).body();
    }

    private void meddle() throws IOException, InterruptedException {
        Path source = JARS.get(random.nextInt(JARS.size()));
        Path jar = folder.resolve("khora-plugins").resolve(source.getFileName());
        byte[] bytes = Files.readAllBytes(source);
        switch (random.nextInt(12)) {
            case 0 -> Files.deleteIfExists(jar);
            case 1 -> Files.write(jar, Arrays.copyOf(bytes, random.nextInt(bytes.length)));
            case 2 -> Files.writeString(folder.resolve("khora.toml"), SETTINGS.get(random.nextInt(SETTINGS.size())));
            case 3 -> Files.write(folder.resolve("swarm.jar"), another(Files.readAllBytes(GAME)));
            case 4 ->
                plugin(
                        random.nextBoolean()
                                ? "remove mod"
                                : "add org.demo:mod:" + random.nextInt(1, 3) + ".0.0" + fileRepository());
            case 5 -> {
                ask("POST", "time", "&action=rewind&steps=" + random.nextInt(1, 60));
                ask("POST", "time", "&action=resume");
            }
            case 6 -> ask("POST", "trace", random.nextInt(4) == 0 ? "&action=start" : "&action=stop");
            case 7 ->
                assertThat(ask("GET", "entities", "&with=Position&limit=1000")).contains("\"id\"");
            default -> Files.write(jar, another(bytes));
        }
    }

    /** A zip comment of one byte makes it another jar. */
    private byte[] another(byte[] jar) {
        byte[] other = Arrays.copyOf(jar, jar.length + 1);
        other[jar.length - 2] = 1;
        other[jar.length] = (byte) random.nextInt();
        return other;
    }

    private static Reading read(long pid) throws IOException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        String histogram = new ProcessBuilder(jcmd, String.valueOf(pid), "GC.class_histogram")
                .start()
                .inputReader()
                .readAllAsString()
                .strip();
        return new Reading(
                Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1)) / 1024,
                Path.of("/proc/" + pid + "/task").toFile().list().length,
                Path.of("/proc/" + pid + "/fd").toFile().list().length);
    }
}
