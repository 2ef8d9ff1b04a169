package khora.scheduler.declaration;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** The components and resources that a system reads and writes, compared by identity. */
public final class Access {
    private final Set<Object> reads = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Object> writes = Collections.newSetFromMap(new IdentityHashMap<>());
    private boolean exclusive;
    private boolean writesSimulation;

    void read(Object subject) {
        reads.add(subject);
    }

    void write(Object subject) {
        reads.add(subject);
        writes.add(subject);
    }

    /** Notes a write to a component that the state hash covers. */
    void writeSimulation() {
        writesSimulation = true;
    }

    public boolean changesSimulation() {
        return exclusive || writesSimulation;
    }

    void takeEverything() {
        exclusive = true;
    }

    public boolean conflictsWith(Access other) {
        return exclusive
                || other.exclusive
                || !Collections.disjoint(writes, other.reads)
                || !Collections.disjoint(reads, other.writes);
    }
}
