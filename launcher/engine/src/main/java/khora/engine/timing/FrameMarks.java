package khora.engine.timing;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.function.LongSupplier;

/** Notices the garbage collections, repacks and swaps of one frame, by watching their counts. Frame thread. */
public final class FrameMarks {
    /** ZGC and Shenandoah report their concurrent work as "Cycles", which stop no thread. */
    private final GarbageCollectorMXBean[] collectors = ManagementFactory.getGarbageCollectorMXBeans().stream()
            .filter(collector -> !collector.getName().endsWith("Cycles"))
            .toArray(GarbageCollectorMXBean[]::new);

    private final LongSupplier repackCount;
    private final LongSupplier swapCount;
    private boolean started;
    private long collectionsBefore;
    private long collectionMillisBefore;
    private long repacksBefore;
    private long swapsBefore;

    public FrameMarks(LongSupplier repackCount, LongSupplier swapCount) {
        this.repackCount = repackCount;
        this.swapCount = swapCount;
    }

    /** A collection between two frames delays neither. A repack or a swap there may run over into the second, so it counts. */
    void frameStarted() {
        long collections = collectionCount();
        if (collections != collectionsBefore) {
            collectionsBefore = collections;
            collectionMillisBefore = collectionMillis();
        }
        if (!started) {
            started = true;
            repacksBefore = repackCount.getAsLong();
            swapsBefore = swapCount.getAsLong();
        }
    }

    /** Puts the marks of the frame that has just ended into its row. */
    void frameEnded(FrameTable table, int row) {
        long collections = collectionCount() - collectionsBefore;
        long repacks = repackCount.getAsLong() - repacksBefore;
        long swaps = swapCount.getAsLong() - swapsBefore;
        table.setMarks(
                row, collections, collections == 0 ? 0 : collectionMillis() - collectionMillisBefore, repacks, swaps);
        repacksBefore += repacks;
        swapsBefore += swaps;
    }

    private long collectionCount() {
        long count = 0;
        for (GarbageCollectorMXBean collector : collectors) {
            count += collector.getCollectionCount();
        }
        return count;
    }

    private long collectionMillis() {
        long millis = 0;
        for (GarbageCollectorMXBean collector : collectors) {
            millis += collector.getCollectionTime();
        }
        return millis;
    }
}
