package khora.api.spi;

import java.util.function.Consumer;
import khora.api.ecs.Block;

/**
 * One system's connection to a world. A run is {@link #begin}, then {@link #run} and {@link #leave} for each block,
 * then {@link #end}. Different workers may be in different blocks at once, each taking its blocks in ascending order;
 * the scheduler orders everything else.
 */
public interface SystemPort extends AutoCloseable {
    /** How a system's work is cut. */
    enum Mode {
        /** One block without rows. */
        ONCE,
        /** As few blocks as the rows' places in memory allow, all on one thread. */
        SEQUENTIAL,
        /** Blocks that depend only on the row counts and the least block size. */
        PARALLEL,

        /** Blocks without rows, on any threads. The scheduler knows how many there are, and does not call {@link #begin}. */
        PARTS,

        /** The blocks of {@link #PARALLEL}, on one thread, in any order and any number of times. It has no commands. */
        AMORTISED_ROWS,
        /** One block without rows, which may run any number of times. It has no commands. */
        AMORTISED_NUMBERS;

        /** Says whether the blocks hold rows. */
        public boolean hasRows() {
            return this != ONCE && this != PARTS && this != AMORTISED_NUMBERS;
        }

        /** Says whether several workers may be in its blocks at once. */
        public boolean isParallel() {
            return this == PARALLEL || this == PARTS;
        }

        /** Says whether timing decides which blocks run. */
        public boolean isAmortised() {
            return this == AMORTISED_ROWS || this == AMORTISED_NUMBERS;
        }
    }

    /**
     * Sets whether the system's commands may only add and remove transient components, as for one that timing may skip.
     * Any other command then throws. Called between runs.
     */
    default void restrictToTransients(boolean restricted) {}

    /**
     * Makes the system's blocks, and those of the queries nested in it, the same whether or not archetypes are packed.
     * Called before the first run.
     */
    default void ignorePacking() {}

    /** Cuts the matching rows into blocks, and returns how many there are. */
    int begin();

    /** Returns the number of rows in this run's blocks. */
    int rows();

    /** Says whether blocks succeed and fail one by one. Otherwise the whole run does. */
    boolean isolatesBlocks();

    /** Returns the first block whose rows start at or after a position among this run's rows. */
    int blockAt(int position);

    /** Points a worker's accessor at a block, and hands it to the body. */
    void run(int worker, int block, Consumer<Block> body);

    /** Ends the worker's block. Returns whether its commands and versioned writes were kept. */
    boolean leave(int worker, boolean completed);

    /** Commits the run's transactions. */
    void end();

    /** Is told, after {@link #end}, how long the run kept threads busy in all. */
    default void charge(long nanos) {}

    /** Returns a checksum of the commands and events that wait for the fence. It is the same on any number of workers. */
    default long commandChecksum() {
        return 0;
    }

    /** Releases what the system holds in the world. */
    @Override
    void close();
}
