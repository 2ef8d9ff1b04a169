package khora.scheduler.execution;

/**
 * Decides into how many chunks a parallel system's blocks are dealt. No result depends on it.
 *
 * @param width the number of chunks to aim for
 * @param followsCost whether the cost measured in a system's last run is used
 */
public record Chunking(int width, boolean followsCost) {
    public static final int DEFAULT_MIN_ROWS = 64;
    public static final long UNMEASURED = -1;

    /** A shorter chunk does not repay waking a worker. */
    private static final long SHORTEST_NANOS = 25_000;

    /** With longer ones, the wait for the last chunk begins to show. */
    private static final long LONGEST_NANOS = 100_000;

    public static Chunking of(int workers, double chunksPerWorker, boolean followsCost) {
        return new Chunking((int) Math.max(1, Math.round(workers * chunksPerWorker)), followsCost);
    }

    /** Returns the number of chunks, given the system's own least chunk size or 0. */
    public int chunks(int rows, int ownMinRows, long lastCostNanos) {
        long count;
        if (!followsCost || ownMinRows > 0 || lastCostNanos == UNMEASURED) {
            count = Math.min(width, Math.ceilDiv(rows, ownMinRows > 0 ? ownMinRows : DEFAULT_MIN_ROWS));
        } else if (lastCostNanos < SHORTEST_NANOS * width) {
            count = Math.ceilDiv(lastCostNanos, SHORTEST_NANOS);
        } else if (lastCostNanos <= LONGEST_NANOS * width) {
            count = width;
        } else {
            count = Math.min(2L * width, Math.ceilDiv(lastCostNanos, LONGEST_NANOS));
        }
        return (int) Math.max(1, count);
    }
}
