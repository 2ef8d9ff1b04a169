package khora.ecs.storage;

/**
 * A family of components and its epoch. A bump only raises a flag, so that any number of workers can bump at once
 * without contending; the flag is folded into the count when the epoch is read, which is never while they run.
 */
public final class Domain {
    /** Counts the times that a world's bumps were folded into an epoch, or a component changed its domain. */
    static final class Readings {
        long count;
    }

    private final Readings readings;
    private final String name;
    private long epoch;
    private boolean bumped;

    Domain(String name, Readings readings) {
        this.readings = readings;
        this.name = name;
    }

    /** Takes a component in, whose archetypes have yet to bump this domain. */
    Domain adopt() {
        readings.count++;
        return this;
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
            readings.count++;
            epoch++;
        }
        return epoch;
    }
}
