package khora.api.spi;

/** Implemented by every {@link khora.api.ecs.Block}, for the scheduler's reductions. */
public interface BlockIdentity {
    /** Returns the port that the block, or the block that it is nested in, came from. */
    Object origin();

    /** Returns its number within the run, or 0 if the run's blocks are not isolated. */
    int unit();
}
