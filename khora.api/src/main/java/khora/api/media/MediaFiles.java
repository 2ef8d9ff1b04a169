package khora.api.media;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.ServiceLoader;

/** Reads sound and font files, and finds their decoders. The message of each {@link IOException} follows a file's name. */
public final class MediaFiles {
    private static final int MAX_BYTES = 64 << 20;

    private MediaFiles() {}

    /** Returns a decoder. They need native libraries, so they are services from a library of their own. */
    public static <T> T decoder(Class<T> service) throws IOException {
        return find(service).orElseThrow(() -> new IOException("khora-media is not among this program's libraries"));
    }

    private static <T> Optional<T> find(Class<T> service) {
        return ServiceLoader.load(service, service.getClassLoader()).findFirst();
    }

    /** Reads a file from the jar of a class. */
    public static byte[] read(Class<?> owner, String resource) throws IOException {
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
    public static String refuse(String outcome, IOException cause) {
        String message = outcome + ": " + cause.getMessage() + ".";
        find(MediaLog.class)
                .ifPresentOrElse(
                        log -> log.warn(message),
                        () -> System.getLogger("khora").log(System.Logger.Level.WARNING, message));
        return message;
    }
}
