package khora.cli.ship;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes {@code classes.jsa}: the classes and lambdas of a short run, parsed and verified, which the launch scripts have
 * the JVM map. It is a static CDS archive, since an AOT cache holds no lambdas while an incubator module is resolved.
 */
public final class ClassCache {
    private static final String FILE = "classes.jsa";

    /** Makes a run load what the usual options need. */
    private static final List<String> TRAINING = List.of(
            "run --headless --entities 1000 --frames 20 --set log.level=info --events e --report r --save s --screenshot p"
                    .split(" "));

    private ClassCache() {}

    /** Called by the build with its installation, which also works without a cache. */
    public static void main(String[] arguments) throws InterruptedException {
        try {
            write(Path.of(arguments[0]));
        } catch (IOException e) {
            System.err.println("khora: starts will be slower, for want of a class cache: " + e.getMessage());
        }
    }

    static void write(Path home) throws IOException, InterruptedException {
        Files.deleteIfExists(home.resolve(FILE));
        try (Scratch scratch = new Scratch(home)) {
            launch(home, scratch.folder, "-XX:DumpLoadedClassList=classes", TRAINING);
            launch(
                    home,
                    scratch.folder,
                    "-Xshare:dump -XX:SharedClassListFile=classes -XX:SharedArchiveFile=" + FILE,
                    List.of());
            // The JVM makes it read-only, which Windows would not let the next build delete.
            scratch.folder.resolve(FILE).toFile().setWritable(true);
            Files.move(scratch.folder.resolve(FILE), home.resolve(FILE), StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** Goes through the launch script, so that the cache fits the options that it will meet. */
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
        String said = new String(process.getInputStream().readAllBytes(), Charset.defaultCharset());
        if (process.waitFor() != 0) {
            throw new IOException("a trial run failed: " + said.strip());
        }
    }
}
