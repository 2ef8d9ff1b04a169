package khora.ecs.layout;

import khora.ecs.storage.Traffic;

/** What a component's {@link Traffic} gained between two looks. */
final class Counts {
    long queries;
    long rowsScanned;
    long lookups;
    long nanos;

    private long queriesBefore;
    private long rowsBefore;
    private long lookupsBefore;
    private long nanosBefore;

    void take(Traffic traffic) {
        queries = traffic.queries - queriesBefore;
        rowsScanned = traffic.rowsScanned - rowsBefore;
        lookups = traffic.lookups - lookupsBefore;
        nanos = traffic.nanos - nanosBefore;
        queriesBefore += queries;
        rowsBefore += rowsScanned;
        lookupsBefore += lookups;
        nanosBefore += nanos;
    }
}
