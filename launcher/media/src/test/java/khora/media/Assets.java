package khora.media;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Puts files where {@code Sound.load} and {@code Font.load} find them for this class. */
final class Assets {
    private Assets() {}

    /** Returns a file of the platformer, whose sounds and fonts are the project's own. */
    static byte[] ofPlatformer(String name) throws IOException {
        return Files.readAllBytes(
                Path.of("../../examples/platformer/src/main/resources/khora/examples/platformer", name));
    }

    /** Returns DejaVu Sans, which has kerning, Arabic and Hebrew. Only outside CI may it be missing. */
    static byte[] dejaVu() throws IOException {
        Path file = Path.of("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf");
        assumeTrue(Files.exists(file) || "true".equals(System.getenv("CI")), "fonts-dejavu-core is not installed");
        return Files.readAllBytes(file);
    }

    static String put(String name, byte[] bytes) throws IOException {
        Files.write(Path.of("target/test-classes/khora/media", name), bytes);
        return name;
    }
}
