package khora.api.audio;

import java.io.IOException;
import java.util.function.Supplier;

/** The service through which {@link Sound} and {@link Music} read files. {@code khora-media} provides it, and a game does not call it.
 *
 * <p>It is public only for Khora's own modules, and may change in any release.
 *
 */
public interface SoundDecoder {
    /**
     * Checks a file, and returns a source of streams over it.
     *
     * @throws IOException with a message that says what is wrong, in words that follow the file's name
     */
    Supplier<SampleStream> open(byte[] file) throws IOException;
}
