package khora.api.schedule;

import java.util.function.IntSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import khora.api.ecs.Block;
import khora.api.ecs.Registration;
import khora.api.ecs.Scope;
import khora.api.ecs.Terms;
import khora.api.ecs.World;

/**
 * Declares a system. One of the {@code run} methods adds it, or throws if it would make a cycle; closing what they
 * return removes it again.
 */
public interface SystemBuilder extends Terms<SystemBuilder> {
    /** Sets the phase. */
    SystemBuilder in(Phase phase);

    /** Runs after the systems or agents of these names, which must exist by the next frame. */
    SystemBuilder after(String... names);

    /**
     * Does what {@link #after} does, with a fence in between. So this system sees the entities that those spawned and the
     * events that they sent, in the same step.
     */
    SystemBuilder afterCommandsOf(String... names);

    /** Runs before the systems or agents of these names, which must exist by the next frame. */
    SystemBuilder before(String... names);

    /** Declares reading objects that lie outside the world, such as a grid. They are compared by identity. */
    SystemBuilder uses(Object... resources);

    /** Declares changing objects that lie outside the world. */
    SystemBuilder mutates(Object... resources);

    /** Declares adding to reductions. Other systems declare that they {@linkplain #uses use} the results. */
    SystemBuilder reduces(Reduction... reductions);

    /** Lets workers share the system's blocks. */
    SystemBuilder parallel();

    /** Sets the least rows in a block, 64 by default, and stops measured cost from deciding the number of chunks. */
    SystemBuilder minChunkSize(int rows);

    /** Runs only on the frame thread, as OpenGL needs. */
    SystemBuilder onFrameThread();

    /** Runs only in every n-th frame or, in a fixed phase, step. */
    SystemBuilder every(int n);

    /** Runs only in these {@linkplain Schedule#mode() modes}. */
    SystemBuilder inModes(String... modes);

    /** Runs only if the condition holds. It is tested on the frame thread, at the fence before the system. */
    SystemBuilder when(Predicate<Scope> condition);

    /** Adds a system that is called for each block of matching rows, on any worker. */
    Registration run(BlockTask task);

    /** Adds a system that is called once, on any worker, for singletons, events, lookups and queries. */
    Registration runOnce(ScopeTask task);

    /**
     * Adds a system whose work is not rows but numbered parts, such as the tiles of a picture. Workers share the parts as
     * they do the blocks of a {@linkplain #parallel parallel} system: each part fails by itself, and commands and partial sums
     * count in the order of the parts. It may read components, and writes them only through commands.
     *
     * @param parts gives their number at the start of each run, from 0 to 2<sup>20</sup>. It must not follow timing, nor the
     *     number of workers, if a result could show it.
     */
    Registration runInParts(IntSupplier parts, NumberedTask task);

    /** Adds a system that has the whole world to itself, on the frame thread and after a fence of its own. */
    Registration runExclusive(WorldTask task);

    /**
     * Adds a system that is called for as many blocks of matching rows as there is time for, the most significant first.
     * It stops when its agent has used its {@linkplain khora.api.agent.Budget#millis budget}, or when the frame would
     * otherwise end late. Each run does at least one block, and of n blocks each is done at least once in 4n runs.
     *
     * <p>Timing decides what it does, so it may write only transient components, has no commands, change filters or
     * reductions, and cannot be in a fixed phase. Its blocks run one after another, and {@link #minChunkSize} sets their
     * size.
     *
     * @param significance is asked about every block in every run, so it must be quick. NaN counts as the lowest.
     */
    Registration runAmortised(ToDoubleFunction<Block> significance, BlockTask task);

    /**
     * Adds an {@linkplain #runAmortised(ToDoubleFunction, BlockTask) amortised system} whose blocks are not rows but its
     * own, such as the tiles of the screen, numbered from 0.
     *
     * @param blocks gives their number at the start of each run, from 0 to 2<sup>20</sup>
     */
    Registration runAmortised(IntSupplier blocks, IntToDoubleFunction significance, NumberedTask task);

    /** The work of a system on some rows. */
    @FunctionalInterface
    interface BlockTask {
        /** Works on one block. */
        void run(Frame frame, Block block);
    }

    /** The work of a system that has no rows of its own. */
    @FunctionalInterface
    interface ScopeTask {
        /** Does the work. */
        void run(Frame frame, Scope scope);
    }

    /** The work of a system on parts or blocks that it has numbered itself. */
    @FunctionalInterface
    interface NumberedTask {
        /** Works on one block. */
        void run(Frame frame, Scope scope, int block);
    }

    /** The work of an exclusive system. */
    @FunctionalInterface
    interface WorldTask {
        /** Does the work. */
        void run(Frame frame, World world);
    }
}
