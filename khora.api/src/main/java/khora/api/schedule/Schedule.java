package khora.api.schedule;

import java.util.function.Consumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Supplier;
import khora.api.ecs.Registration;
import khora.api.ecs.World;

/**
 * The systems of one world. Systems that do not conflict run at the same time; those that do run in the order in which
 * they were declared, unless an edge says otherwise. The result is the same on any number of workers.
 *
 * <p>Unless a method says otherwise, call it on the frame thread and between frames.
 */
public interface Schedule {
    /** The mode that a schedule starts in. */
    String DEFAULT_MODE = "playing";

    /** Begins a system. Its name must be unique. */
    SystemBuilder system(String name);

    /** Adds a phase right before another, that runs as often as the other does. */
    Phase addPhaseBefore(Phase anchor, String name);

    /** Adds a phase right after another, that runs as often as the other does. */
    Phase addPhaseAfter(Phase anchor, String name);

    /** Returns the current mode, such as "menu" or "playing". It is in snapshots and saves. Any thread. */
    String mode();

    /**
     * Changes the mode. Called from a fixed step, it takes effect for the next step, so the result is the same at any
     * frame rate. Called from anywhere else, it takes effect for the next frame. Any thread.
     */
    void setMode(String mode);

    /**
     * Adds an action that runs each time a mode begins, before any system runs in it: also in the first frame, but not
     * when a restore or a load brings the mode back. It has the whole world, on the frame thread.
     */
    Registration onEnter(String mode, Consumer<World> action);

    /** Adds an action that runs each time a mode ends, right before those of the mode that follows. */
    Registration onExit(String mode, Consumer<World> action);

    /**
     * Hands work to the frame thread, which does it before the next frame. Any thread; never blocks.
     *
     * @return false if the queue is full, in which case the work is not done
     */
    boolean post(Consumer<World> work);

    /** Returns a new reduction, for one system to name in {@link SystemBuilder#reduces}. */
    Reduction reduction(double identity, DoubleBinaryOperator combine);

    /**
     * Returns a supplier that gives each worker a value of its own, for scratch memory. Which blocks a worker gets
     * follows timing, so nothing may be carried in it from one block to the next.
     */
    <S> Supplier<S> perWorker(Supplier<S> factory);

    /** Returns the way to run fixed steps again. Ask for it before the first step that may be run again. */
    default Resimulator resimulator() {
        throw new UnsupportedOperationException("This schedule cannot run steps again.");
    }

    /** Returns the number of threads that run systems, the frame thread included. No result may show it. */
    int workers();
}
