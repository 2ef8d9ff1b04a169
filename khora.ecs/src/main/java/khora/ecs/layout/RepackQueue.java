package khora.ecs.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import khora.ecs.storage.LayoutConversion;

/** The repacks that were asked for and have not ended. They share the time that each frame allows them. */
final class RepackQueue {
    private record Entry(LayoutConversion conversion, CompletableFuture<Void> ended) {}

    private final LongSupplier clock;
    private final List<Entry> entries = new ArrayList<>();
    private long budgetNanos;
    private long spentNanos;

    RepackQueue(LongSupplier clock, long budgetNanos) {
        this.clock = clock;
        this.budgetNanos = budgetNanos;
    }

    /**
     * Begins a repack in place of the component's earlier one. The result completes when it has ended or was replaced.
     */
    CompletableFuture<Void> begin(LayoutConversion conversion) {
        entries.removeIf(earlier -> earlier.conversion().component() == conversion.component() && end(earlier));
        Entry entry = new Entry(conversion, new CompletableFuture<>());
        if (!advance(entry)) {
            entries.add(entry);
        }
        return entry.ended();
    }

    boolean isEmpty() {
        return entries.isEmpty();
    }

    void beginFrame(long nanos) {
        spentNanos = 0;
        budgetNanos = nanos;
    }

    /** Lowers the time that this frame allows, in which what has been spent still counts. */
    void limitTo(long nanos) {
        budgetNanos = Math.min(budgetNanos, nanos);
    }

    /** Advances each by one page at least. */
    void copy() {
        entries.removeIf(this::advance);
    }

    private boolean advance(Entry entry) {
        long start = clock.getAsLong() - spentNanos;
        boolean done = entry.conversion().advance(() -> clock.getAsLong() - start < budgetNanos);
        spentNanos = clock.getAsLong() - start;
        return done && end(entry);
    }

    private static boolean end(Entry entry) {
        entry.ended().complete(null);
        return true;
    }
}
