package khora.api.schedule;

import java.util.function.Consumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Supplier;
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

    /** Returns the mode of the current frame, such as "menu" or "playing". Any thread. */
    String mode();

    /** Sets the mode from the next frame on. Any thread. */
    void setMode(String mode);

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
}
