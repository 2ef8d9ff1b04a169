package khora.engine.inspect;

import static java.util.stream.Collectors.toSet;

import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import khora.api.spi.WorldBrowser;

/** Knows which components are singletons and which are dormant. It reads the world only while someone keeps asking. */
public final class ComponentKinds {
    private static final long MAX_AGE_NANOS = 1_000_000_000;

    /** A few frames. After that the caller gets the names from before. */
    private static final long WAIT_MILLIS = 100;

    record Names(Set<String> singletons, Set<String> dormant) {}

    private final WorldReader reader;
    private volatile Names names = new Names(Set.of(), Set.of());
    private CompletableFuture<Boolean> update = CompletableFuture.completedFuture(true);
    private long askedNanos = System.nanoTime() - MAX_AGE_NANOS;

    public ComponentKinds(WorldReader reader) {
        this.reader = reader;
    }

    /** Any thread. */
    synchronized Names names() {
        if (update.isDone() && System.nanoTime() - askedNanos >= MAX_AGE_NANOS) {
            askedNanos = System.nanoTime();
            update = reader.read(browser -> Optional.of(namesIn(browser)), read -> {
                names = read;
                return true;
            });
            try {
                update.get(WAIT_MILLIS, TimeUnit.MILLISECONDS);
            } catch (ExecutionException | TimeoutException _) {
                // The game is slow, hung or over, and its state is wanted all the more.
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
            }
        }
        return names;
    }

    private static Names namesIn(WorldBrowser browser) {
        return new Names(
                browser.singletons().stream()
                        .map(WorldBrowser.Values::component)
                        .collect(toSet()),
                browser.dormant());
    }
}
