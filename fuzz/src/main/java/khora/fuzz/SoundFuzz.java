package khora.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import khora.api.audio.SampleStream;
import khora.api.audio.SoundDecoder;
import khora.api.media.MediaFiles;

/** Any bytes are a sound that can be read to its end, or are refused. */
public final class SoundFuzz {
    private SoundFuzz() {}

    /** Takes two of the platformer's sounds as first inputs. */
    public static void main(String[] arguments) throws IOException {
        for (String name : List.of("blip.wav", "door.ogg")) {
            Files.copy(
                    Path.of("../../examples/platformer/src/main/resources/khora/examples/platformer/sound", name),
                    Path.of(arguments[0], name),
                    StandardCopyOption.REPLACE_EXISTING);
        }
    }

    /** Decodes the bytes. */
    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        SoundDecoder decoder = MediaFiles.decoder(SoundDecoder.class);
        try (SampleStream stream = decoder.open(bytes).get()) {
            short[] samples = new short[4096];
            while (stream.read(samples) > 0) {}
        } catch (IOException refusal) {
            if (refusal.getMessage() == null) {
                throw new AssertionError("A refusal gives its reason", refusal);
            }
        }
    }
}
