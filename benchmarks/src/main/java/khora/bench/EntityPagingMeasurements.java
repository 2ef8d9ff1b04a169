package khora.bench;

import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import khora.api.game.Game;
import khora.bench.crowd.StillCrowd;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Lists a million entities over HTTP while their game runs at 60 FPS with {@code --inspect}. It counts the frames that are
 * missed meanwhile, and in as many frames without requests.
 */
final class EntityPagingMeasurements {
    private static final String CASE = "entity_paging";
    private static final int PAGE = 1000;
    private static final long WARM_UP_MILLIS = 3000;

    private final HttpClient client;
    private final URI address;

    private EntityPagingMeasurements(HttpClient client, URI address) {
        this.client = client;
        this.address = address;
    }

    static List<Result> run(Predicate<String> wanted, int rounds) throws IOException, InterruptedException {
        return ForkedRuns.measure(
                EntityPagingMeasurements.class, Stream.of(CASE).filter(wanted).toList(), rounds);
    }

    /** Makes one run. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("khora-bench-");
        Path jar = folder.resolve("crowd.jar");
        Path csv = folder.resolve("frames.csv");
        try {
            writeGame(jar);
            Process game = launch(folder);
            long[] bounds;
            try (HttpClient client =
                    HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build()) {
                bounds = new EntityPagingMeasurements(client, addressIn(game.errorReader())).pageAndRest();
            } finally {
                game.toHandle().destroy();
                game.waitFor();
            }
            List<String> rows = Files.readAllLines(csv);
            print("", rows, bounds[0], bounds[1]);
            print("_idle", rows, bounds[1], bounds[2]);
            ForkedRuns.print("_frames", (double) (bounds[1] - bounds[0]), "frames");
        } finally {
            for (Path path : List.of(jar, csv, folder)) {
                Files.deleteIfExists(path);
            }
        }
    }

    private static void writeGame(Path file) throws IOException {
        Manifest manifest = new Manifest();
        Attributes headers = manifest.getMainAttributes();
        headers.putValue("Manifest-Version", "1.0");
        headers.putValue("Bundle-ManifestVersion", "2");
        headers.putValue("Bundle-SymbolicName", "still.crowd");
        headers.putValue("Import-Package", "khora.api.ecs,khora.api.game,khora.api.generated,khora.api.layout");
        headers.putValue(Game.MANIFEST_HEADER, StillCrowd.class.getName());
        URL gameClass = requireNonNull(StillCrowd.class.getResource("StillCrowd.class"));
        String folder = StillCrowd.class.getPackageName().replace('.', '/') + "/";
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file), manifest);
                JarFile own = ((JarURLConnection) gameClass.openConnection()).getJarFile()) {
            for (JarEntry entry : own.stream()
                    .filter(each -> each.getName().startsWith(folder))
                    .toList()) {
                jar.putNextEntry(new JarEntry(entry.getName()));
                own.getInputStream(entry).transferTo(jar);
            }
        }
    }

    private static Process launch(Path folder) throws IOException {
        String launcher = SwarmRun.home().toAbsolutePath().resolve("bin/khora").toString();
        ProcessBuilder builder = new ProcessBuilder(
                        "bash",
                        launcher,
                        "run",
                        "crowd.jar",
                        "--headless",
                        "--inspect",
                        "--csv",
                        "frames.csv",
                        "--set",
                        "log.level=error")
                .directory(folder.toFile())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return builder.start();
    }

    private static URI addressIn(BufferedReader log) throws IOException {
        for (String line; (line = log.readLine()) != null; ) {
            if (line.contains("The inspector is at ")) {
                return URI.create(line.substring(line.indexOf("http://")));
            }
            System.err.println(line);
        }
        throw new IOException("The game ended without serving the inspector.");
    }

    /** Returns the frames at which the paging began, at which it ended, and at which as long a rest had passed. */
    private long[] pageAndRest() throws IOException, InterruptedException {
        Thread.sleep(WARM_UP_MILLIS);
        long first = nextFrame();
        int listed = 0;
        for (int from = 0; from >= 0; ) {
            JsonNode page = get("/entities?limit=" + PAGE + "&from=" + from);
            listed += page.get("entities").size();
            from = page.path("next").asInt(-1);
        }
        if (listed != StillCrowd.ENTITIES) {
            throw new IllegalStateException(listed + " entities were listed");
        }
        long end = nextFrame();
        long restEnd = 2 * end - first;
        for (long frame = end; frame < restEnd; frame = nextFrame()) {
            Thread.sleep(Math.round((double) (restEnd - frame) * SwarmRun.FRAME_MS));
        }
        return new long[] {first, end, restEnd};
    }

    private long nextFrame() throws IOException, InterruptedException {
        return get("/state?frame=" + Integer.MAX_VALUE).get("nextFrame").asLong();
    }

    private JsonNode get(String route) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(address.resolve(route + "&" + address.getQuery()))
                .build();
        return JsonMapper.shared()
                .readTree(client.send(request, HttpResponse.BodyHandlers.ofString())
                        .body());
    }

    private static void print(String stretch, List<String> csv, long first, long end) {
        int column = List.of(csv.getFirst().split(",", -1)).indexOf("work_ms");
        double[] workMs = csv.stream()
                .skip(1 + first)
                .limit(end - first)
                .mapToDouble(row -> Double.parseDouble(row.split(",", -1)[column]))
                .sorted()
                .toArray();
        long missed = Arrays.stream(workMs).filter(ms -> ms > SwarmRun.FRAME_MS).count();
        ForkedRuns.print(stretch + "_missed", (double) missed, "frames");
        ForkedRuns.print(stretch + "_median", workMs[workMs.length / 2], "ms");
    }
}
