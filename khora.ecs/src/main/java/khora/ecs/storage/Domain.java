package khora.ecs.storage;

/**
 * A family of components and its epoch. A bump only raises a flag, so that any number of workers can bump at once
 * without contending; the flag is folded into the count when the epoch is read, which is never while they run.
 */
public final class Domain {
    private final String name;
    private long epoch;
    private boolean bumped;

    Domain(String name) {
        this.name = name;
    }

    public String name() {
        return name;
    }

    public void bump() {
        if (!bumped) {
            bumped = true;
        }
    }

    /** Returns the epoch to a caller who may hold a writable column, whose later writes bump nothing. */
    public long epochMidWrite() {
        return bumped ? ++epoch : epoch;
    }

    public long epoch() {
        if (bumped) {
            bumped = false;
            epoch++;
        }
        return epoch;
    }
}
