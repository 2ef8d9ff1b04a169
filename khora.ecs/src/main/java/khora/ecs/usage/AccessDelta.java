package khora.ecs.usage;

/** What one component's {@link AccessCounters} gained between the last two calls of {@link #update}. */
public final class AccessDelta {
    public long queries;
    public long rowsScanned;
    public long lookups;
    public long namingRuns;
    public long nanos;

    private final AccessCounters counters;
    private long queriesBefore;
    private long rowsBefore;
    private long lookupsBefore;
    private long namingRunsBefore;
    private long nanosBefore;

    public AccessDelta(AccessCounters counters) {
        this.counters = counters;
    }

    public void update() {
        queries = counters.queries - queriesBefore;
        rowsScanned = counters.rowsScanned - rowsBefore;
        lookups = counters.lookups - lookupsBefore;
        namingRuns = counters.namingRuns - namingRunsBefore;
        nanos = counters.nanos - nanosBefore;
        queriesBefore += queries;
        rowsBefore += rowsScanned;
        lookupsBefore += lookups;
        namingRunsBefore += namingRuns;
        nanosBefore += nanos;
    }
}
