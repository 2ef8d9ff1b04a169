package khora.ecs.usage;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Counts the use of one component since the world began. Counts are added once for each run of a query, and once for
 * all the lookups of a callback. Workers add to them without synchronising, so they may come out a little
 * low.
 */
public final class AccessCounters {
    public long queries;
    public long rowsScanned;
    public long lookups;

    /** The runs of queries that name the component in any term, such as {@code without}. */
    public long namingRuns;

    /** The time of the systems that may read or write the component. Added to at fences. */
    public long nanos;

    private volatile LoopProfile[] loops = {};

    /** Returns the profile of a loop body, which is identified by any object. Thread-safe. */
    public LoopProfile profileOf(Object body) {
        LoopProfile loop = find(body);
        return loop != null ? loop : add(body);
    }

    private @Nullable LoopProfile find(Object body) {
        for (LoopProfile loop : loops) {
            if (loop.body.refersTo(body)) {
                return loop;
            }
        }
        return null;
    }

    private synchronized LoopProfile add(Object body) {
        LoopProfile loop = find(body);
        if (loop == null) {
            loop = new LoopProfile(body);
            List<LoopProfile> living = new ArrayList<>(loops());
            living.removeIf(other -> other.body.refersTo(null));
            living.add(loop);
            loops = living.toArray(LoopProfile[]::new);
        }
        return loop;
    }

    /** Any thread. */
    public List<LoopProfile> loops() {
        return List.of(loops);
    }
}
