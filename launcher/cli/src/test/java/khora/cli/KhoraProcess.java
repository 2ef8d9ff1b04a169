package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One run of the real {@code khora} script, in a folder of the test's own and with no display. */
final class KhoraProcess implements AutoCloseable {
    /** Only a run that is stuck takes this long. */
    private static final Duration TIMEOUT = Duration.ofSeconds(90);

    private final Path folder;
    private final Path out;
    private final Path err;
    private final Process process;

    private KhoraProcess(Path folder, Consumer<ProcessBuilder> changes, String arguments) throws IOException {
        this.folder = folder;
        out = Files.createTempFile(folder, "out", ".txt");
        err = Files.createTempFile(folder, "err", ".txt");
        List<String> command =
                new ArrayList<>(List.of(Checkout.ROOT.resolve("khora").toString()));
        command.addAll(List.of(arguments.split(" ", -1)));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().put("KHORA_BUILT", "1");
        builder.environment().keySet().removeAll(Set.of("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"));
        builder.environment().put("KHORA_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
        changes.accept(builder);
        process = builder.start();
    }

    static KhoraProcess start(Path folder, String arguments) throws IOException {
        return start(folder, arguments, _ -> {});
    }

    static KhoraProcess start(Path folder, String arguments, Consumer<ProcessBuilder> changes) throws IOException {
        return new KhoraProcess(folder, changes, arguments);
    }

    static CommandResult run(Path folder, String arguments) throws Exception {
        try (KhoraProcess khora = start(folder, arguments)) {
            return khora.await();
        }
    }

    /** Gives a run the optimising compiler, and so the vector kernels, unless only the quick tests are being run. */
    static void optimise(ProcessBuilder process) {
        process.environment().put("KHORA_JAVA_OPTS", System.getProperty("khora.test.jit", ""));
    }

    /** Runs an {@linkplain #optimise optimised} command that must succeed, and returns its report. */
    static JsonNode report(Path folder, String arguments) throws Exception {
        try (KhoraProcess khora = start(folder, arguments + " --report report.json", KhoraProcess::optimise)) {
            CommandResult result = khora.await();
            assertThat(result.status()).as(result.err()).isZero();
        }
        return JsonFiles.read(folder.resolve("report.json"));
    }

    CommandResult await() throws Exception {
        assertThat(process.waitFor(TIMEOUT)).as("the run ends").isTrue();
        return new CommandResult(process.exitValue(), Files.readString(out), Files.readString(err));
    }

    /** Sends SIGTERM. */
    void signal() {
        process.toHandle().destroy();
    }

    /** Sends SIGTERM, and waits for the end. */
    CommandResult stop() throws Exception {
        signal();
        return await();
    }

    /** Sends SIGKILL, and waits for the end. */
    CommandResult kill() throws Exception {
        process.toHandle().destroyForcibly();
        return await();
    }

    long pid() {
        return process.pid();
    }

    /** Returns the whole lines of events.jsonl so far. */
    List<JsonNode> events() throws IOException {
        Path file = folder.resolve("events.jsonl");
        String text = Files.exists(file) ? Files.readString(file) : "";
        return text.substring(0, text.lastIndexOf('\n') + 1)
                .lines()
                .map(JsonMapper.shared()::readTree)
                .toList();
    }

    /** Waits for the n-th event of a type about a subject, counted from 1. */
    JsonNode awaitEvent(String type, String subject, int n) throws Exception {
        for (long deadline = System.nanoTime() + TIMEOUT.toNanos(); ; Thread.sleep(20)) {
            boolean hopeless = !process.isAlive() || System.nanoTime() > deadline;
            List<JsonNode> matches = events().stream()
                    .filter(event -> event.get("type").asString().equals(type))
                    .filter(event -> event.get("subject").asString().equals(subject))
                    .toList();
            if (matches.size() >= n) {
                return matches.get(n - 1);
            }
            assertThat(hopeless)
                    .as("no %s of %s in %s%n%s", type, subject, events(), Files.readString(err))
                    .isFalse();
        }
    }

    /** Waits for standard error to match a pattern, and returns its first group. */
    String awaitLog(String pattern) throws Exception {
        for (long deadline = System.nanoTime() + TIMEOUT.toNanos(); ; Thread.sleep(20)) {
            boolean hopeless = !process.isAlive() || System.nanoTime() > deadline;
            String log = Files.readString(err);
            Matcher match = Pattern.compile(pattern).matcher(log);
            if (match.find()) {
                return match.group(1);
            }
            assertThat(hopeless).as("no %s in %s", pattern, log).isFalse();
        }
    }

    /** Waits for the run to write a file in its folder. */
    void awaitFile(String name) throws Exception {
        for (long deadline = System.nanoTime() + TIMEOUT.toNanos(); ; Thread.sleep(20)) {
            boolean hopeless = !process.isAlive() || System.nanoTime() > deadline;
            if (Files.exists(folder.resolve(name))) {
                return;
            }
            assertThat(hopeless)
                    .as("no %s was written%n%s", name, Files.readString(err))
                    .isFalse();
        }
    }

    /** Waits for the process to be gone, so that it cannot write into a folder that the test reads or deletes. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
