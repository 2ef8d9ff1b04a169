package khora.engine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import khora.api.ecs.SaveException;
import khora.api.ecs.World;
import khora.api.spi.HostedWorld;
import khora.api.spi.Notice;
import khora.api.spi.PendingSave;
import org.jspecify.annotations.Nullable;

/** Saves and loads while the game runs. The frame thread only copies the world; the file is written behind its back. */
final class Saves {
    private final ExecutorService writer = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("khora-saves").daemon().factory());
    private final World world;
    private final Errands requests = new Errands();
    private final Consumer<Notice> notices;

    /** A replay must not write over the player's saves, so its own go to temporary files. */
    private final @Nullable Map<Path, Path> standIns;

    private CompletableFuture<Path> latest = CompletableFuture.completedFuture(Path.of(""));

    Saves(World world, Consumer<Notice> notices, boolean replaying) {
        this.world = world;

        this.notices = notices;
        standIns = replaying ? new HashMap<>() : null;
    }

    private interface Task {
        void run() throws IOException;
    }

    /** Any thread. */
    CompletableFuture<Path> save(Path file) {
        CompletableFuture<Path> result = new CompletableFuture<>();
        requests.post(() -> attempt(result, () -> {
            PendingSave draft = ((HostedWorld) world).draftSave(placeToWrite(file));
            CompletableFuture<Path> written = new CompletableFuture<>();
            latest = written;
            writer.execute(() -> attempt(result, () -> {
                try {
                    draft.write();
                } finally {
                    written.complete(file);
                }
                result.complete(file);
            }));
        }));
        return result;
    }

    /** Any thread. A save that was asked for earlier is finished first. */
    CompletableFuture<Path> load(Path file) {
        CompletableFuture<Path> result = new CompletableFuture<>();
        requests.post(() -> attempt(result, () -> {
            latest.join();
            world.load(
                    standIns == null
                            ? file
                            : standIns.getOrDefault(file.toAbsolutePath().normalize(), file));
            result.complete(file);
        }));
        return result;
    }

    private Path placeToWrite(Path file) throws IOException {
        if (standIns == null) {
            return file;
        }
        Path key = file.toAbsolutePath().normalize();
        Path standIn = standIns.containsKey(key) ? standIns.get(key) : Files.createTempFile("khora-", ".save");
        standIns.put(key, standIn);
        return standIn;
    }

    private void attempt(CompletableFuture<Path> result, Task task) {
        try {
            task.run();
        } catch (IOException | RuntimeException e) {
            notices.accept(
                    Notice.of("alert", "khora", String.valueOf(e instanceof SaveException ? e.getMessage() : e)));
            result.completeExceptionally(e);
        }
    }

    /** Does what has been asked for. Frame thread, between frames. */
    void serve() {
        requests.runAll();
    }

    /** Also waits for the files, so that a game can save and quit in one frame. */
    void finish() {
        serve();
        latest.join();
    }

    void close() {
        writer.close();
        if (standIns != null) {
            standIns.values().forEach(file -> file.toFile().delete());
        }
    }
}
