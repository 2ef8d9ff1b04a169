package khora.scheduler.execution;

import java.util.function.IntSupplier;
import khora.api.spi.ScheduleState;
import khora.api.spi.SimulationRules;
import org.jspecify.annotations.Nullable;

/**
 * Collects calls of {@code setMode}, from any thread, in the {@link ScheduleState}.
 *
 * <p>A request from a fixed step is part of the simulation, so it must not depend on timing. Systems that run side by
 * side may both make one, and then that of the system which comes later in the stage wins, as it would on one thread.
 */
public final class ModeRequests {
    /** The order of code that runs outside a stage's systems, such as a hook. It beats every earlier request. */
    static final long SEQUENTIAL = Long.MAX_VALUE;

    /** The distance between two workers' entries, in longs. It gives each a cache line. */
    private static final int SPACING = 8;

    private final ScheduleState state;
    private final SimulationRules rules;
    private final IntSupplier currentWorker;

    /** For each worker, where the chunk that it is running comes in its stage. Each uses only its own entry. */
    private final long[] orders;

    /** The frame thread while it runs a fixed step or a mode's actions, and otherwise null. */
    private volatile @Nullable Thread simulating;

    /** The order of the request that stands, if the current stage made it; otherwise -1. */
    private volatile long winningOrder = -1;

    public ModeRequests(ScheduleState state, SimulationRules rules, int workers, IntSupplier currentWorker) {
        this.state = state;
        this.rules = rules;
        this.currentWorker = currentWorker;
        orders = new long[workers * SPACING];
        orders[0] = SEQUENTIAL;
    }

    public void request(String mode) {
        int worker = currentWorker.getAsInt();
        Thread frameThread = simulating;
        boolean fromStep = frameThread != null && (worker != 0 || frameThread == Thread.currentThread());
        synchronized (state) {
            if (!fromStep || rules.isFormatOne()) {
                state.modeForNextFrame = mode;
                state.latestRequest = mode;
                return;
            }
            long order = orders[worker * SPACING];
            if (order >= winningOrder) {
                winningOrder = order == SEQUENTIAL ? -1 : order;
                state.modeForNextStep = mode;
                state.modeForNextFrame = null;
                state.latestRequest = mode;
            }
        }
    }

    /** Says whether the calling thread, which is the frame thread, and its workers are running the simulation. */
    public void setSimulating(boolean now) {
        simulating = now ? Thread.currentThread() : null;
    }

    @Nullable
    String requestedForNextStep() {
        return state.modeForNextStep;
    }

    void beginChunk(int worker, int system, int chunk) {
        orders[worker * SPACING] = (long) system << Integer.SIZE | chunk;
    }

    void endStage() {
        orders[0] = SEQUENTIAL;
        if (winningOrder != -1) {
            winningOrder = -1;
        }
    }
}
