package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import khora.engine.Engine;
import khora.examples.swarm.Data.Hero;
import khora.examples.swarm.Swarm;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@Tag("slow")
class WindowIT {
    @TempDir
    Path folder;

    private Hero heroIn(String save) {
        try (Engine engine = Engine.builder()
                .game(new Swarm())
                .simd(false)
                .load(folder.resolve(save))
                .start()) {
            return engine.world().singleton(Hero.class);
        }
    }

    @Test
    void aPlayerMovesPausesResizesAndClosesARealWindowAndTheRunReplays() throws Throwable {
        try (XServer x = new XServer();
                KhoraProcess khora = KhoraProcess.start(
                        folder,
                        "run --entities 1000 --sensor-root . --events events.jsonl --report run.json --save end.save --save-every 2 --record run.trace --screenshot end.png",
                        x::show)) {
            // The first save shows that frames are running, however busy the machine is.
            khora.awaitFile("end.save");

            String window = x.user("search --sync --onlyvisible --name swarm");
            assertThat(x.user("getwindowgeometry " + window)).contains("1280x720");

            x.user("windowfocus --sync " + window
                    + " keydown d keydown Up sleep 0.5 keyup d keyup Up windowsize --sync " + window
                    + " 900 600 mousemove --window " + window + " 50 60 click 4 key p");
            assertThat(khora.awaitEvent("target.changed", "khora.engine-phase", 1)
                            .get("to")
                            .asDouble())
                    .isEqualTo(33.333);
            x.askToClose(Long.parseLong(window));

            assertThat(khora.await().status()).isZero();
        }
        JsonNode played = JsonFiles.read(folder.resolve("run.json"));
        assertThat(played.get("failedFrames").asInt()).isZero();
        assertThat(heroIn("end.save")).matches(hero -> hero.x() > 0 && hero.y() < 0);
        assertThat(ImageIO.read(folder.resolve("end.png").toFile()).getWidth()).isEqualTo(900);
        assertThat(folder.resolve("run.trace"))
                .content()
                .contains("\"x\":50.0,\"y\":60.0", "\"wheel\":1.0", "\"text\":\"p\"");
        assertThat(KhoraProcess.report(folder, "run --headless --unpaced --entities 1000 --replay run.trace")
                        .get("stateHash"))
                .isEqualTo(played.get("stateHash"));
    }

    @Test
    void fullScreenComesAndGoesAndEscapeQuits() throws Exception {
        try (XServer x = new XServer();
                KhoraProcess khora =
                        KhoraProcess.start(folder, "run --entities 10 --vsync on --record run.trace", x::show)) {
            String window = x.user("search --sync --onlyvisible --name swarm");
            for (String size : List.of("1600x900", "1280x720")) {
                x.user("windowfocus --sync " + window + " key F11");
                for (int look = 0;
                        look < 300 && !x.user("getwindowgeometry " + window).contains(size);
                        look++) {
                    Thread.sleep(100);
                }
                assertThat(x.user("getwindowgeometry " + window)).contains(size);
            }
            x.user("windowfocus --sync " + window + " key Escape");

            assertThat(khora.await().status()).isZero();
        }
    }

    @Test
    void aHiddenWindowRunsAtTheBackgroundRateUntilItIsShownAgain() throws Exception {
        try (XServer x = new XServer();
                KhoraProcess khora = KhoraProcess.start(
                        folder,
                        "run --entities 10 --vsync on --sensor-root . --events events.jsonl --save end.save --save-every 1",
                        x::show)) {
            khora.awaitFile("end.save");
            String window = x.user("search --sync --onlyvisible --name swarm");

            x.user("windowunmap --sync " + window);
            JsonNode hidden = khora.awaitEvent("target.changed", "khora.engine-phase", 1);
            x.user("windowmap --sync " + window);
            JsonNode shown = khora.awaitEvent("target.changed", "khora.engine-phase", 2);

            assertThat(hidden.get("reason").asString()).isEqualTo("the window is hidden");
            assertThat(hidden.get("to").asDouble()).isEqualTo(100);
            assertThat(shown.get("to").asDouble()).isEqualTo(16.667);
        }
    }

    @Test
    void aWaitThatTheDriverPutsOffUntilTheNextDrawCallIsNotTheRenderers() throws Exception {
        Path out = folder.resolve("out.txt");
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        Checkout.INSTALLATION.resolve("lib") + "/*",
                        Checkout.ROOT
                                .resolve("launcher/cli/src/test/resources/window/LazyDriver.java")
                                .toString())
                .redirectOutput(out.toFile())
                .redirectErrorStream(true);
        builder.environment().remove("WAYLAND_DISPLAY");
        try (XServer x = new XServer()) {
            x.show(builder);
            Process process = builder.start();
            try {
                assertThat(process.waitFor(Duration.ofSeconds(60))).isTrue();
            } finally {
                process.destroyForcibly();
            }
        }

        assertThat(out).content().contains("waited in present\ncounted as waiting\n".repeat(3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"blocks", "sprites"})
    void openGlDrawsWhatTheCpuDoes(String detail) throws Exception {
        String pins =
                " --set agents.spacing.mode.manual=off --set agents.sparks.mode.manual=none --set plugins.khora.death-spiral.enabled=false --set agents.render.mode.manual=";
        try (XServer x = new XServer()) {
            for (String lane : List.of(detail, "gl-" + detail)) {
                // The first frame has no step, so both see the same world.
                try (KhoraProcess khora = KhoraProcess.start(
                        folder,
                        "run --frames 1 --entities 20000 --simd off --screenshot " + lane + ".png" + pins + lane,
                        x::show)) {
                    assertThat(khora.await().status()).isZero();
                }
            }
        }
        int[] cpu = belowTheStatus(detail + ".png");
        int[] gl = belowTheStatus("gl-" + detail + ".png");

        assertThat(IntStream.of(cpu).distinct().count()).isGreaterThan(15);
        assertThat(IntStream.range(0, cpu.length)
                        .filter(i -> IntStream.of(0, 8, 16)
                                .anyMatch(shift -> Math.abs((cpu[i] >> shift & 0xFF) - (gl[i] >> shift & 0xFF)) > 8))
                        .count())
                .isLessThan(50);
    }

    private int[] belowTheStatus(String file) throws IOException {
        BufferedImage image = ImageIO.read(folder.resolve(file).toFile());
        return image.getRGB(0, 180, 1280, 540, null, 0, 1280);
    }

    @Test
    void withoutADisplayItSaysSoAndRunsHeadless() throws Exception {
        CommandResult result = KhoraProcess.run(folder, "run --entities 10 --unpaced --report run.json");

        assertThat(result.err()).contains("There is no display", "600 frames");
        assertThat(JsonFiles.read(folder.resolve("run.json")).get("frames").asInt())
                .isEqualTo(600);
    }
}
