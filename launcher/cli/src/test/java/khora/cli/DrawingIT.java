package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;
import javax.imageio.ImageIO;
import khora.api.render.Painter;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@link DrawingScenes} draws, on the CPU and with OpenGL. */
@Tag("slow")
@ParameterizedClass
@ValueSource(strings = {"sprites", "gl-sprites"})
class DrawingIT {
    private static final int RED = DrawingScenes.RED;
    private static final int BLUE = DrawingScenes.BLUE;
    private static final int BLACK = 0xFF00_0000;
    private static final int WIDTH = DrawingScenes.WIDTH;
    private static final Path PICTURES = Checkout.ROOT.resolve("launcher/cli/target/drawing");

    private final String strategy;

    DrawingIT(String strategy) {
        this.strategy = strategy;
    }

    /** The session calls itself Wayland and its socket is dead, so the window has to fall back on X11. */
    @BeforeAll
    static void draw() throws Exception {
        Path files = Files.createDirectories(PICTURES);
        copyFont("dejavu/DejaVuSans.ttf", "dejavu.ttf");
        copyFont("vlgothic/VL-Gothic-Regular.ttf", "japanese.ttf");
        for (int bits : new int[] {1, 2, 4}) {
            Files.write(files.resolve("grey" + bits + ".png"), blackAndClearWhite(bits));
        }
        try (XServer x = new XServer()) {
            for (String strategy : List.of("sprites", "gl-sprites")) {
                ProcessBuilder program = new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "--enable-native-access=ALL-UNNAMED",
                                "-cp",
                                String.join(
                                        File.pathSeparator,
                                        Checkout.LIB + "/*",
                                        files.resolveSibling("test-classes").toString(),
                                        files.toString()),
                                DrawingScenes.class.getName(),
                                strategy,
                                Checkout.BUNDLES.toString(),
                                files.toString())
                        .redirectErrorStream(true);
                x.show(program);
                program.environment()
                        .putAll(Map.of(
                                "XDG_SESSION_TYPE",
                                "wayland",
                                "WAYLAND_DISPLAY",
                                files.resolve("dead").toString()));
                Process process = program.start();
                String output = process.inputReader().readAllAsString();
                assertThat(process.waitFor()).as(output).isZero();
            }
        }
    }

    private static void copyFont(String installed, String name) throws IOException {
        Path font = Path.of("/usr/share/fonts/truetype", installed);
        Prerequisites.require(Files.exists(font), font + " is not installed");
        Files.copy(font, PICTURES.resolve(name), StandardCopyOption.REPLACE_EXISTING);
    }

    /** Returns a grey PNG of two pixels, black and white, whose transparent shade is white. */
    private static byte[] blackAndClearWhite(int bits) throws IOException {
        int white = (1 << bits) - 1;
        ByteArrayOutputStream row = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(row)) {
            out.write(new byte[] {0, (byte) (white << (8 - 2 * bits))});
        }
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        png.write(HexFormat.of().parseHex("89504e470d0a1a0a"));
        for (String chunk : List.of(
                "494844520000000200000001%02x00000000".formatted(bits),
                "74524e5300%02x".formatted(white),
                "49444154" + HexFormat.of().formatHex(row.toByteArray()),
                "49454e44")) {
            byte[] bytes = HexFormat.of().parseHex(chunk);
            CRC32 crc = new CRC32();
            crc.update(bytes);
            png.write(ByteBuffer.allocate(bytes.length + 8)
                    .putInt(bytes.length - 4)
                    .put(bytes)
                    .putInt((int) crc.getValue())
                    .array());
        }
        return png.toByteArray();
    }

    private static int[] pixels(String strategy, String scene) throws IOException {
        return ImageIO.read(PICTURES.resolve(strategy + "-" + scene + ".png").toFile())
                .getRGB(0, 0, WIDTH, DrawingScenes.HEIGHT, null, 0, WIDTH);
    }

    private int[] pixels(String scene) throws IOException {
        return pixels(strategy, scene);
    }

    /** Returns the left, top, right and bottom of the pixels of a colour. */
    private static List<Integer> bounds(int[] pixels, int colour) {
        IntSummaryStatistics xs = IntStream.range(0, pixels.length)
                .filter(i -> pixels[i] == colour)
                .map(i -> i % WIDTH)
                .summaryStatistics();
        IntSummaryStatistics ys = IntStream.range(0, pixels.length)
                .filter(i -> pixels[i] == colour)
                .map(i -> i / WIDTH)
                .summaryStatistics();
        return List.of(xs.getMin(), ys.getMin(), xs.getMax() + 1, ys.getMax() + 1);
    }

    @Test
    void tilesHaveNoSeamsAtAnyZoom() throws IOException {
        for (float zoom : DrawingScenes.ZOOMS) {
            assertThat(IntStream.of(pixels("tiles-" + zoom + "-false")).distinct())
                    .containsExactly(RED);
            assertThat(IntStream.of(pixels("tiles-" + zoom + "-true")).distinct())
                    .containsExactly(RED);
        }
    }

    @Test
    void noTurnOrFlipLosesOrRepeatsATexel() throws IOException {
        Map<Integer, Long> counts = IntStream.of(pixels("turns"))
                .filter(pixel -> pixel != BLACK)
                .boxed()
                .collect(Collectors.groupingBy(pixel -> pixel, Collectors.counting()));

        assertThat(counts.values()).hasSize(28).containsOnly(8L);
    }

    @Test
    void stillSpritesKeepTheirDistanceUnderASnappingCamera() throws IOException {
        Set<Integer> distances = new HashSet<>();
        for (int glide = 0; glide < DrawingScenes.GLIDES; glide++) {
            int[] pixels = pixels("glide-" + glide);
            distances.add(bounds(pixels, BLUE).getFirst() - bounds(pixels, RED).getFirst());
        }

        assertThat(distances).containsExactly(21);
    }

    @Test
    void negativeSizesTabsAndWindowsLineEndsDoWhatPeopleMean() throws IOException {
        assertThat(pixels("sign-1")).isEqualTo(pixels("sign1")).contains(RED, BLUE);
    }

    @ParameterizedTest
    @CsvSource({"FIT, 100, 0, 300, 300, 25", "INTEGER, 120, 30, 280, 270, 20", "FILL, 0, 0, 400, 300, 50"})
    void aVirtualScreenIsScaledAndNothingShowsAroundIt(
            String scaling, int left, int top, int right, int bottom, int side) throws IOException {
        int[] pixels = pixels("virtual-" + scaling);

        assertThat(bounds(pixels, BLUE)).containsExactly(left, top, right, bottom);
        assertThat(bounds(pixels, RED)).containsExactly(left, top, left + side, top + side);
    }

    @Test
    void clippingAddingAndSmoothing() throws IOException {
        int[] pixels = pixels("effects");

        assertThat(bounds(pixels, RED)).containsExactly(10, 10, 30, 20);
        assertThat(bounds(pixels, BLUE)).containsExactly(10, 10, 14, 14);
        assertThat(pixels[105]).isEqualTo(0xFFFF_8040);
        assertThat(pixels[50 * WIDTH + 200] >> 8 & 0xFFFF)
                .as("half of the green, and none of the clear red")
                .isBetween(0x7A, 0x84);
    }

    @Test
    void textIsDrawnFromTheFontThatHasEachCharacter() throws IOException {
        int[] pixels = pixels("text");
        IntFunction<List<Integer>> letterAt = left -> IntStream.range(0, 900)
                .mapToObj(i -> pixels[(105 + i / 30) * WIDTH + left + i % 30])
                .toList();

        assertThat(letterAt.apply(5)).as("not the same box for a missing glyph").isNotEqualTo(letterAt.apply(105));
        assertThat(bounds(pixels, Painter.WHITE).get(2)).isBetween(300, 340);
    }

    @Test
    void theTransparentShadeOfAGreyPngIsClear() throws IOException {
        int[] pixels = pixels("grey");

        assertThat(IntStream.of(1, 2, 4).flatMap(row -> IntStream.of(pixels[row * WIDTH], pixels[row * WIDTH + 1])))
                .containsExactly(BLACK, BLUE, BLACK, BLUE, BLACK, BLUE);
    }

    @Test
    void theTwoKindsOfStrategyAgreeWithinTheStatedTolerance() throws IOException {
        for (String scene : List.of("effects", "text", "turns", "sign1")) {
            int[] own = pixels(scene);
            int[] other = pixels(strategy.equals("sprites") ? "gl-sprites" : "sprites", scene);

            assertThat(IntStream.range(0, own.length)
                            .filter(i -> IntStream.of(0, 8, 16)
                                    .anyMatch(shift ->
                                            Math.abs((own[i] >> shift & 0xFF) - (other[i] >> shift & 0xFF)) > 3))
                            .count())
                    .as(scene)
                    .isLessThan(own.length / 1000);
        }
    }
}
