package khora.bench.peers;

import java.util.function.LongSupplier;

/**
 * One contender, set up for one workload.
 *
 * @param operation what is timed
 * @param checksum sums up the state, in a way that does not depend on the order of the entities
 */
public record Trial(Runnable operation, LongSupplier checksum) {}
