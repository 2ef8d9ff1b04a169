package khora.ecs.storage;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Counts the use of one component since the world began: once per run of a query, and once per so many lookups. Workers
 * add to it without synchronising, so a count may come out a little low. No result depends on it.
 */
public final class Traffic {
    /** A power of two. */
    public static final int LOOKUPS_PER_COUNT = 64;

    public long queries;
    public long rowsScanned;
    public long lookups;

    /** The time of the systems that may read or write the component. Added to at fences. */
    public long nanos;

    /** A bit for each field that sweeps were last found to touch, or 0. Written by whoever takes the census. */
    public volatile long hotFields;

    private volatile Sweep[] sweeps = {};

    /** Returns the sweep of a loop body, which any object may stand for. Thread-safe. */
    public Sweep sweepOf(Object body) {
        Sweep sweep = find(body);
        return sweep != null ? sweep : add(body);
    }

    private @Nullable Sweep find(Object body) {
        for (Sweep sweep : sweeps) {
            if (sweep.body.refersTo(body)) {
                return sweep;
            }
        }
        return null;
    }

    private synchronized Sweep add(Object body) {
        Sweep sweep = find(body);
        if (sweep == null) {
            sweep = new Sweep(body);
            List<Sweep> living = new ArrayList<>(sweeps());
            living.removeIf(other -> other.body.refersTo(null));
            living.add(sweep);
            sweeps = living.toArray(Sweep[]::new);
        }
        return sweep;
    }

    /** Any thread. */
    public List<Sweep> sweeps() {
        return List.of(sweeps);
    }
}
