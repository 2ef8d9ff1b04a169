package khora.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import khora.dcc.simulator.Scenario;
import khora.dcc.simulator.Simulator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class InspectorIT {
    private static final String RUN =
            "run --headless --simd off --entities 20000 --workers 2 --sensor-root . --events events.jsonl --inspect";

    @TempDir
    Path folder;

    private static URI addressOf(KhoraProcess khora) throws Exception {
        return URI.create(khora.awaitLog("The inspector is at (\\S+)"));
    }

    /** Speaks HTTP by hand, because clients do not let their caller choose the Host header. */
    private static String ask(URI address, String request, String headers) throws IOException {
        try (Socket socket = new Socket(address.getHost(), address.getPort())) {
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\n" + headers + "\r\nConnection: close\r\n\r\n").getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    @Test
    void strangersAndMistakesAreRefusedAndAnEditOfTheFileTakesOverAgain() throws Exception {
        try (KhoraProcess khora = KhoraProcess.start(folder, RUN + " --set log.level=error")) {
            URI address = addressOf(khora);
            String host = "Host: " + address.getAuthority();
            String token = "?" + address.getQuery();
            String pin = "POST /agent" + token + "&name=render&mode=manual&strategy=";

            assertThat(address.getHost()).isEqualTo("127.0.0.1");
            assertThat(ask(address, "GET /" + token, host))
                    .startsWith("HTTP/1.1 200")
                    .doesNotContain("http://", "https://");
            for (String request : List.of(
                    "GET /",
                    "GET /state",
                    "GET /state?token=",
                    "GET /state" + token + "0",
                    "GET /frame?number=0",
                    "GET /entities",
                    "GET /entity?id=1v1",
                    "GET /singletons",
                    "POST /entity?id=1v1&field=Position.x&value=3",
                    "POST /singletons?field=Session.score&value=3",
                    "POST /time?action=pause",
                    "POST /bundle?name=khora.trend&enabled=false")) {
                assertThat(ask(address, request, host))
                        .startsWith("HTTP/1.1 403")
                        .contains("token");
            }
            assertThat(ask(address, "GET /state" + token, "Host: example.org:" + address.getPort()))
                    .startsWith("HTTP/1.1 403");
            assertThat(ask(address, pin + "dots", host + "\r\nOrigin: http://example.org"))
                    .startsWith("HTTP/1.1 403");
            assertThat(ask(address, "GET /entities" + token, "Host: example.org:" + address.getPort()))
                    .startsWith("HTTP/1.1 403");
            assertThat(ask(address, "POST /time" + token + "&action=pause", host + "\r\nOrigin: http://example.org"))
                    .startsWith("HTTP/1.1 403");
            assertThat(ask(address, pin + "lines", host))
                    .startsWith("HTTP/1.1 400")
                    .contains("dots, blocks");
            assertThat(ask(address, "POST /bundle" + token + "&name=nobody&enabled=true", host))
                    .contains("no bundle nobody");
            assertThat(ask(address, "GET /state" + token + "&frame=-1", host)).startsWith("HTTP/1.1 400");

            // A client that never finishes its request holds up nobody.
            try (Socket idler = new Socket(address.getHost(), address.getPort())) {
                idler.getOutputStream().write("GET /sta".getBytes(UTF_8));
                assertThat(ask(address, pin + "dots", host)).startsWith("HTTP/1.1 202");
            }
            assertThat(khora.awaitEvent("settings.changed", "agents.render.mode", 1)
                            .get("to")
                            .asString())
                    .contains("dots");
            Files.writeString(folder.resolve("khora.toml"), "agents.render.mode = 'stable'");
            assertThat(khora.awaitEvent("settings.changed", "agents.render.mode", 2)
                            .get("to")
                            .asString())
                    .isEqualTo("stable");
        }
    }

    /** Starts a recording, stops it once an agent has switched, and returns its file. */
    private static Path record(KhoraProcess khora, String kind, String strategy) throws Exception {
        URI address = addressOf(khora);
        String host = "Host: " + address.getAuthority();
        String route = "POST /" + kind + "?" + address.getQuery() + "&action=";
        assertThat(ask(address, route + "stop", host))
                .startsWith("HTTP/1.1 400")
                .contains("No " + kind + " is being recorded");
        assertThat(ask(address, route + "pause", host))
                .startsWith("HTTP/1.1 400")
                .contains("start or stop");
        assertThat(ask(address, route + "start", host)).startsWith("HTTP/1.1 200");
        ask(address, "POST /agent?" + address.getQuery() + "&name=render&mode=manual&strategy=" + strategy, host);
        khora.awaitLog("render from \\S+ to (" + strategy + ")");
        assertThat(ask(address, "GET /state?" + address.getQuery(), host))
                .contains("\"" + kind + "\"", "\"complexity\"", "\"forecastMs\"");
        return Path.of(
                ask(address, route + "stop", host).strip().lines().toList().getLast());
    }

    @Test
    void aTraceAndACaptureOfTheRunningSwarmAreStartedAndStopped() throws Exception {
        Path trace;
        Path capture;
        try (KhoraProcess khora = KhoraProcess.start(
                folder,
                RUN + " --set agents.render.mode.manual=sprites --set plugins.khora.death-spiral.enabled=false")) {
            trace = record(khora, "trace", "blocks");
            capture = record(khora, "capture", "dots");
        }

        assertThat(Simulator.of(Scenario.read(capture)).run().frames()).isNotEmpty();
        assertThat(Files.readAllLines(trace).getLast()).contains("\"end\"");
        assertThat(KhoraProcess.run(folder, "run --headless --simd off --entities 20000 --replay " + trace)
                        .status())
                .isZero();
    }

    @Test
    void aPortThatIsTakenIsNamedAndTheGameGoesOn() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                KhoraProcess khora = KhoraProcess.start(folder, RUN + " " + taken.getLocalPort())) {
            assertThat(khora.awaitLog("cannot listen on port (\\d+)")).isEqualTo(String.valueOf(taken.getLocalPort()));
            assertThat(khora.stop().status()).isZero();
        }
    }

    @Test
    void framesSystemsDecisionsAndRepacksAreFlightRecorderEvents() throws Exception {
        try (KhoraProcess khora = KhoraProcess.start(
                folder,
                "run --headless --entities 1000 --sensor-root . --repack-every 20 --events events.jsonl",
                process -> process.environment().put("KHORA_JAVA_OPTS", "-XX:StartFlightRecording:filename=run.jfr"))) {
            khora.awaitEvent("strategy.changed", "render", 1);
            khora.awaitEvent("layout.changed", "Vitals", 1);
            khora.stop();
        }
        Map<String, List<RecordedEvent>> events = RecordingFile.readAllEvents(folder.resolve("run.jfr")).stream()
                .collect(Collectors.groupingBy(event -> event.getEventType().getName()));

        assertThat(events.get("khora.Frame"))
                .hasSizeGreaterThan(15)
                .allMatch(frame -> frame.getDuration("work").isPositive());
        assertThat(events.get("khora.Frame").stream()
                        .map(RecordedEvent::getDuration)
                        .distinct())
                .hasSizeGreaterThan(10);
        assertThat(events.get("khora.System"))
                .anyMatch(chunk -> chunk.getString("system").equals("render"));
        assertThat(events.get("khora.Decision"))
                .anyMatch(decision -> decision.getString("subject").equals("render"));
        assertThat(events.get("khora.Repack"))
                .anyMatch(repack -> repack.getString("to").equals("rows"));
    }
}
