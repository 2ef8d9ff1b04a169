package khora.cli;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** The archive that {@code khora package} makes of this build. That takes half a minute, so all tests share one. */
final class PackagedKhora {
    private PackagedKhora() {}

    /** Unpacks the archive into a new folder within the shell's. */
    static void unpack(UserShell shell, String home) throws Exception {
        Path folder = Files.createDirectories(Checkout.INSTALLATION.resolveSibling("packaged"));
        // The tests run in several JVMs. Closing the channel releases its lock.
        try (FileChannel lock = FileChannel.open(folder.resolve("lock"), CREATE, WRITE)) {
            var _ = lock.lock();
            shell.run("""
                    cd '%s'
                    [[ $(echo khora-*.tar.gz) -nt ../khora/classes.jsa ]] || { rm -f khora-*.tar.gz && khora package --out .; }
                    """.formatted(folder));
        }
        shell.run("mkdir -p '%2$s' && tar -xzf '%1$s'/khora-*-linux-*.tar.gz -C '%2$s' --strip-components 1"
                .formatted(folder, home));
    }
}
