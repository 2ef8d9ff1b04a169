package khora.cli.ship;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import khora.api.spi.OutputFile;
import org.jspecify.annotations.Nullable;

/**
 * Packs Khora, or a game with the parts of Khora that it needs, into a {@code .tar.gz} file. An incomplete archive never appears.
 */
public final class Archive {
    /** The compiler's files. Only the projects of {@code khora new} need them, so a game's archive leaves them out. */
    private static final Set<String> COMPILER =
            Set.of("runtime/lib/ct.sym", "runtime/bin/javac", "runtime/bin/javac.exe");

    /**
     * A game to pack.
     *
     * @param name the name of its launch script and of its archive
     * @param javaOptions JVM options, which follow Khora's own and so override them
     */
    public record Game(
            String name,
            String version,
            Path jar,
            List<Path> plugins,
            @Nullable Path config,
            List<String> javaOptions) {}

    private interface Content {
        void add(Path home, TarWriter tar) throws IOException;
    }

    private Archive() {}

    /** Returns whether a runtime has to be linked first, which is so for a checkout's build. */
    public static boolean needsLinking(Path home) {
        return !Files.isDirectory(home.resolve("runtime"));
    }

    /** Packs an installation or a build into a folder, and returns the file. */
    public static Path ofKhora(Path installation, String version, Path folder)
            throws IOException, InterruptedException {
        return write(
                installation,
                true,
                "khora-" + version,
                folder,
                (home, tar) -> addParts(
                        home,
                        tar,
                        _ -> true,
                        "README.md",
                        "bin",
                        "conf",
                        "bundles",
                        "examples",
                        "docs",
                        "licenses",
                        "optional",
                        "repository",
                        "resolver",
                        "classes.jsa",
                        "runtime"));
    }

    /** Packs a game into a folder, and returns the file. */
    public static Path ofGame(Path installation, Game game, Path folder) throws IOException, InterruptedException {
        return write(installation, false, game.name() + "-" + game.version(), folder, (home, tar) -> {
            tar.add("bin/" + Platform.script(game.name()), home.resolve("bin").resolve(Platform.script("khora")), true);
            tar.add("game.jar", game.jar(), false);
            tar.add("conf/khora.toml", game.config() == null ? new byte[0] : Files.readAllBytes(game.config()));
            String options = Files.readString(home.resolve("conf/jvm.options"))
                    + game.javaOptions().stream()
                            .map(Archive::toArgumentFileLine)
                            .collect(joining());
            tar.add("conf/jvm.options", options.getBytes(StandardCharsets.UTF_8));
            tar.addFolder("plugins");
            for (Path plugin : game.plugins()) {
                tar.add("plugins/" + plugin.getFileName(), plugin, false);
            }
            addParts(
                    home,
                    tar,
                    name -> !COMPILER.contains(name),
                    "conf/locale.sh",
                    "conf/modules.options",
                    "bundles",
                    "licenses",
                    "resolver",
                    "classes.jsa",
                    "runtime");
        });
    }

    /**
     * Quotes an option for the JVM's argument file. An option that selects a garbage collector also turns off G1,
     * because the JVM refuses to start with two.
     */
    private static String toArgumentFileLine(String option) {
        String quoted = option.replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("\n", "\\n")
                .replace("\r", "\\r");
        return (option.matches("-XX:\\+Use\\w+GC") ? "-XX:-UseG1GC\n" : "") + '"' + quoted + "\"\n";
    }

    private static Path write(Path installation, boolean withRepository, String name, Path folder, Content content)
            throws IOException, InterruptedException {
        String top = name + "-" + Platform.name();
        try (TempFolder staging = new TempFolder()) {
            Path home = needsLinking(installation) ? staging.folder : installation;
            if (needsLinking(installation)) {
                Distribution.assemble(installation, home, withRepository);
            }
            Path archive = folder.resolve(top + ".tar.gz");
            OutputFile.write(archive, out -> {
                try (TarWriter tar = new TarWriter(out, top)) {
                    content.add(home, tar);
                }
            });
            return archive;
        }
    }

    private static void addParts(Path home, TarWriter tar, Predicate<String> wanted, String... parts)
            throws IOException {
        for (String part : parts) {
            for (Path file : FileTrees.files(home.resolve(part))) {
                String name = home.relativize(file).toString().replace(File.separatorChar, '/');
                if (wanted.test(name)) {
                    tar.add(
                            name,
                            file,
                            name.startsWith("bin/") || (name.startsWith("runtime/") && Files.isExecutable(file)));
                }
            }
        }
    }
}
