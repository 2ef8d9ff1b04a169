package khora.engine.plugin;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import khora.api.spi.Notice;
import org.jspecify.annotations.Nullable;

/** The folder of stock bundles. Unpacking and hashing its jars takes a while, so a thread does that while Felix starts. */
public final class StockBundles {
    private final List<Notice> notices = new ArrayList<>();
    private final CompletableFuture<List<FolderScanner.Change>> jars;

    /** Begins to read a folder, or none. */
    public StockBundles(@Nullable Path folder) {
        jars = folder == null
                ? CompletableFuture.completedFuture(List.of())
                : CompletableFuture.supplyAsync(
                        () -> new FolderScanner(folder, notices::add).scan(),
                        task -> Thread.ofPlatform()
                                .name("khora-stock-reader")
                                .daemon()
                                .start(task));
    }

    /** Waits for the jars, and passes on what there was to say about them. */
    List<FolderScanner.Change> await(Consumer<Notice> listener) {
        List<FolderScanner.Change> read = jars.join();
        notices.forEach(listener);
        return read;
    }
}
