package khora.cli.ship;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.StreamSupport;

/** Turns a checkout's build into an installation that needs neither the checkout nor a JDK. */
final class Distribution {
    private Distribution() {}

    /** Writes everything that is needed to run a game and, if asked, the Maven repository. */
    static void assemble(Path build, Path home, boolean withRepository) throws IOException, InterruptedException {
        // The build is launcher/cli/target/khora.
        Path checkout = build.resolve("../../../..").normalize();
        try (ExecutorService background = Executors.newSingleThreadExecutor()) {
            Future<Path> repository = background.submit(() -> {
                if (withRepository) {
                    MavenRepository.publish(checkout, build, home.resolve("repository"));
                }
                return home;
            });
            for (String part : List.of("bin", "conf", "bundles", "examples", "licenses", "optional", "resolver")) {
                FileTrees.copy(build.resolve(part), home.resolve(part));
            }
            FileTrees.copy(checkout.resolve("docs"), home.resolve("docs"));
            Files.copy(checkout.resolve("README.md"), home.resolve("README.md"));
            copySources(checkout.resolve("examples"), home.resolve("examples"));
            copySources(checkout.resolve("plugins/tilemap"), home.resolve("examples/tilemap"));
            Files.copy(checkout.resolve("LICENSE"), home.resolve("licenses/LICENSE"));
            for (String part : List.of("lib", "bundles", "resolver")) {
                for (Path jar : FileTrees.jars(build.resolve(part))) {
                    LicenseFiles.extract(jar, home.resolve("licenses"));
                }
            }
            Files.writeString(
                    home.resolve("conf/modules.options"),
                    RuntimeImage.link(build.resolve("lib"), home.resolve("runtime")) + "\n");
            ClassCache.write(home);
            repository.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
        }
    }

    /** Copies projects without what has been built from them. */
    private static void copySources(Path from, Path to) throws IOException {
        for (Path file : FileTrees.files(from)) {
            Path relative = from.relativize(file);
            if (StreamSupport.stream(relative.spliterator(), false).noneMatch(Path.of("target")::equals)) {
                FileTrees.copy(file, to.resolve(relative));
            }
        }
    }
}
