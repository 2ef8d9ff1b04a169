package khora.api.spi;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import khora.api.audio.SampleStream;

/**
 * The decoders of sounds and fonts. They need native libraries, so they are a service of their own, from {@code khora-media}.
 * The message of each {@link IOException} says what is wrong with the file, in words that follow its name.
 */
public interface Media {
    /** The size of the largest file that is read. */
    int MAX_BYTES = 64 << 20;

    /** Checks a sound file, and returns a source of streams over it. */
    Supplier<SampleStream> openSound(byte[] file) throws IOException;

    /** Returns a typesetter without fonts. */
    Typesetter newTypesetter() throws IOException;

    /** Writes a warning to the log. */
    void warn(String message);

    /** Returns the service. */
    static Media get() throws IOException {
        return find().orElseThrow(() -> new IOException("khora-media is not among this program's libraries"));
    }

    private static Optional<Media> find() {
        return ServiceLoader.load(Media.class, Media.class.getClassLoader()).findFirst();
    }

    /** Reads a file from the jar of a class. */
    static byte[] read(Class<?> owner, String resource) throws IOException {
        try (InputStream in = owner.getResourceAsStream(resource)) {
            if (in == null) {
                throw new IOException("there is no such file. Put it under src/main/resources/"
                        + (resource.startsWith("/")
                                ? ""
                                : owner.getPackageName().replace('.', '/')));
            }
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new IOException("it is larger than the limit of " + (MAX_BYTES >> 20) + " MiB");
            }
            return bytes;
        }
    }

    /** Logs what comes of a file that cannot be used, and why. Returns that message. */
    static String refuse(String outcome, IOException cause) {
        String message = outcome + ": " + cause.getMessage() + ".";
        find().ifPresentOrElse(
                        media -> media.warn(message),
                        () -> System.getLogger("khora").log(System.Logger.Level.WARNING, message));
        return message;
    }
}
