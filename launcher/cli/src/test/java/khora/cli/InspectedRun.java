package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import inspected.InspectedGame;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import khora.api.game.Game;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A run with {@code --inspect}, and a client of its routes. */
record InspectedRun(KhoraProcess khora, URI address, HttpClient client) implements AutoCloseable {
    /** Runs {@link InspectedGame}, once {@link #writeGame} has packed it. */
    static final String GAME =
            "run game.jar --headless --simd off --workers 1 --sensor-root . --set agents.sleepy.mode.manual=awake";

    static InspectedRun start(Path folder, String command) throws Exception {
        KhoraProcess khora = KhoraProcess.start(folder, command + " --events events.jsonl --inspect");
        try {
            return new InspectedRun(
                    khora,
                    URI.create(khora.awaitLog("The inspector is at (\\S+)")),
                    HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build());
        } catch (Exception | AssertionError e) {
            khora.close();
            throw e;
        }
    }

    static void writeGame(Path folder) throws IOException {
        Manifest manifest = new Manifest();
        Attributes headers = manifest.getMainAttributes();
        headers.putValue("Manifest-Version", "1.0");
        headers.putValue("Bundle-ManifestVersion", "2");
        headers.putValue("Bundle-SymbolicName", "inspected.game");
        headers.putValue(
                "Import-Package",
                "khora.api.agent,khora.api.ecs,khora.api.game,khora.api.generated,khora.api.layout,khora.api.schedule");
        headers.putValue(Game.MANIFEST_HEADER, InspectedGame.class.getName());
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(folder.resolve("game.jar")), manifest);
                Stream<Path> classes = Files.list(Path.of("target/test-classes/inspected"))) {
            for (Path file : classes.toList()) {
                jar.putNextEntry(new JarEntry("inspected/" + file.getFileName()));
                Files.copy(file, jar);
            }
        }
    }

    /** Sends a request such as {@code GET /frame?number=3}, with the token. */
    HttpResponse<String> ask(String request) throws Exception {
        String[] parts = request.split(" ", 2);
        URI target = address.resolve(parts[1] + (parts[1].contains("?") ? "&" : "?") + address.getQuery());
        return client.send(
                HttpRequest.newBuilder(target)
                        .method(parts[0], HttpRequest.BodyPublishers.noBody())
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    JsonNode get(String route) throws Exception {
        HttpResponse<String> response = ask("GET " + route);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return JsonMapper.shared().readTree(response.body());
    }

    void post(String route) throws Exception {
        HttpResponse<String> response = ask("POST " + route);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(202);
    }

    /** Returns the first state that meets a condition. */
    JsonNode awaitState(Predicate<JsonNode> condition) throws Exception {
        JsonNode state = get("/state");
        for (int look = 0; look < 600 && !condition.test(state); look++) {
            Thread.sleep(50);
            state = get("/state");
        }
        assertThat(condition.test(state)).as("the state: %s", state).isTrue();
        return state;
    }

    String idOf(String name) throws Exception {
        return get("/entities?name=" + name).at("/entities/0/id").asString();
    }

    @Override
    public void close() {
        client.close();
        khora.close();
    }
}
