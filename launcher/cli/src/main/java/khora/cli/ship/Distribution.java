package khora.cli.ship;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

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
            FileTrees.copy(checkout.resolve("examples/scenarios"), home.resolve("examples/scenarios"));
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
}
