package khora.scheduler.execution;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Tickets for work, at numbered positions. Claiming one is a compare-and-set, and a bit per position says where to look.
 * What was written before an offer is seen by whoever claims from it. Thread-safe, provided that a position is offered
 * again only once the holder of its last ticket has returned from {@link #claim}.
 */
final class Offers {
    static final int NONE = 0;

    private final AtomicIntegerArray tickets;
    private final AtomicLongArray offering;

    Offers(int positions) {
        tickets = new AtomicIntegerArray(positions);
        offering = new AtomicLongArray(Math.ceilDiv(positions, Long.SIZE));
    }

    /** The bit goes up first, because whoever takes the last ticket puts it down. */
    void offer(int position, int count) {
        offering.getAndAdd(position / Long.SIZE, 1L << position);
        tickets.set(position, count);
    }

    /** Returns a ticket, counting down to 1, or {@link #NONE}. */
    int claim(int position) {
        for (int ticket; (ticket = tickets.get(position)) != NONE; ) {
            if (tickets.compareAndSet(position, ticket, ticket - 1)) {
                if (ticket == 1) {
                    offering.getAndAdd(position / Long.SIZE, -(1L << position));
                }
                return ticket;
            }
        }
        return NONE;
    }

    /** Returns the first position, from one on, that may have tickets; or -1. */
    int next(int from) {
        for (int word = from / Long.SIZE; word < offering.length(); word++) {
            long bits = offering.get(word) & (word == from / Long.SIZE ? -1L << from : -1L);
            if (bits != 0) {
                return word * Long.SIZE + Long.numberOfTrailingZeros(bits);
            }
        }
        return -1;
    }
}
