package khora.cli.ship;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import khora.api.spi.AtomicFile;
import khora.api.spi.OutputFile;

/**
 * Writes {@code classes.jsa}, a class data sharing (CDS) archive that shortens start-up. It holds the classes and
 * lambdas of a short training run, already parsed and verified, and the launch scripts tell the JVM to map it.
 *
 * <p>It is a static CDS archive and not an AOT cache, because an AOT cache holds no lambdas when an incubator module
 * such as the Vector API is in use. Even with its method profiles, a start then takes longer.
 */
public final class ClassCache {
    private static final String FILE = "classes.jsa";

    /** The arguments of the training run, chosen to load the classes that the common options need. */
    private static final List<String> TRAINING = List.of(
            "run --headless --entities 1000 --frames 20 --set log.level=info --csv c --events e --report r --save s --screenshot p"
                    .split(" "));

    private ClassCache() {}

    /**
     * Called by the build with the installation's folder. A failure is only a warning, since Khora runs without a
     * cache.
     */
    public static void main(String[] arguments) throws InterruptedException {
        try {
            write(Path.of(arguments[0]));
        } catch (IOException e) {
            System.err.println("khora: starts will be slower, for want of a class cache: " + e.getMessage());
        }
    }

    static void write(Path home) throws IOException, InterruptedException {
        Files.deleteIfExists(home.resolve(FILE));
        try (TempFolder scratch = new TempFolder(home)) {
            launch(home, scratch.folder, "-XX:DumpLoadedClassList=classes", TRAINING);
            launch(
                    home,
                    scratch.folder,
                    "-Xshare:dump -XX:SharedClassListFile=classes -XX:SharedArchiveFile=" + FILE,
                    List.of());
            // The JVM makes the file read-only, and on Windows the next build could then not delete it.
            scratch.folder.resolve(FILE).toFile().setWritable(true);
            AtomicFile.copy(scratch.folder.resolve(FILE), home.resolve(FILE));
            if (!Files.isDirectory(home.resolve("runtime"))) {
                // Jars that have been moved cannot use the cache, so the script compares this with its own folder.
                OutputFile.write(home.resolve("classes.home"), home.toRealPath().toString());
            }
        }
    }

    /**
     * Starts Khora through its launch script, because a cache is valid only for the JVM options that it was made with.
     */
    private static void launch(Path home, Path folder, String options, List<String> arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(Platform.isWindows() ? List.of() : List.of("bash"));
        command.add(home.toAbsolutePath()
                .resolve("bin")
                .resolve(Platform.script("khora"))
                .toString());
        command.addAll(arguments);
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("KHORA_JAVA_OPTS", options);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), Charset.defaultCharset());
        if (process.waitFor() != 0) {
            throw new IOException("a trial run failed: " + output.strip());
        }
    }
}
