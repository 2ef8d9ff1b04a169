package khora.scheduler;

import java.util.function.Consumer;
import java.util.function.LongSupplier;
import khora.api.ecs.World;

/** The settings of a {@link Scheduler}. */
public final class SchedulerBuilder {
    /** The largest number of workers that a scheduler can have. */
    public static final int MAX_WORKERS = 256;

    final World world;
    int workers = Math.min(MAX_WORKERS, Runtime.getRuntime().availableProcessors());
    int stepsPerSecond = 60;
    int maxStepsPerFrame = 5;
    double chunksPerWorker = 4;
    boolean chunksFollowCost = true;
    int inboxCapacity = 1024;
    LongSupplier clock = System::nanoTime;
    Consumer<SystemFailure> onFailure = SystemFailure.logger();

    SchedulerBuilder(World world) {
        this.world = world;
    }

    /** Sets the number of threads that run chunks, the frame thread included. By default, one per processor. */
    public SchedulerBuilder workers(int count) {
        workers = (int) within("workers", count, 1, MAX_WORKERS);
        return this;
    }

    /** Sets the rate of the fixed step; 60 by default. */
    public SchedulerBuilder stepsPerSecond(int rate) {
        stepsPerSecond = requireStepRate(rate);
        return this;
    }

    static int requireStepRate(int rate) {
        return (int) within("stepsPerSecond", rate, 1, 10_000);
    }

    /** Sets how many steps one frame may run to catch up; 5 by default. Time beyond that is dropped. */
    public SchedulerBuilder maxStepsPerFrame(int steps) {
        maxStepsPerFrame = (int) within("maxStepsPerFrame", steps, 1, 10_000);
        return this;
    }

    /** Sets how many chunks per worker a parallel system aims for; 4 by default. */
    public SchedulerBuilder chunksPerWorker(double factor) {
        chunksPerWorker = within("chunksPerWorker", factor, 1, 64);
        return this;
    }

    /** Sets whether a system's measured cost decides its number of chunks; by default it does. */
    public SchedulerBuilder chunksFollowCost(boolean enabled) {
        chunksFollowCost = enabled;
        return this;
    }

    /** Sets how many posted items may wait for the next frame, rounded up to a power of two; 1,024 by default. */
    public SchedulerBuilder inboxCapacity(int capacity) {
        inboxCapacity = (int) within("inboxCapacity", capacity, 2, 1 << 20);
        return this;
    }

    /** Sets the nanosecond clock that times systems and frames. Every worker reads it, so it must be thread-safe. */
    public SchedulerBuilder clock(LongSupplier nanos) {
        clock = nanos;
        return this;
    }

    /**
     * Sets the handler for failed systems, which is called on the frame thread. The default handler logs the failure.
     *
     * <p>To stop the loop, throw from the handler: the frame runs to its end and then rethrows that exception. An
     * {@link OutOfMemoryError} bypasses the handler and is always rethrown in this way.
     */
    public SchedulerBuilder onFailure(Consumer<SystemFailure> handler) {
        onFailure = handler;
        return this;
    }

    /** Starts the workers and returns the scheduler. */
    public Scheduler build() {
        return new Scheduler(this);
    }

    private static double within(String setting, double value, int least, int most) {
        if (!(value >= least && value <= most)) {
            String shown = value == Math.rint(value) ? String.valueOf((long) value) : String.valueOf(value);
            throw new IllegalArgumentException(
                    setting + " must be from " + least + " to " + most + ", not " + shown + ".");
        }
        return value;
    }
}
