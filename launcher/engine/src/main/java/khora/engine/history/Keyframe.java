package khora.engine.history;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import khora.api.ecs.Snapshot;
import khora.api.ecs.World;
import khora.engine.input.InputState;

/** A reusable copy of the world and the input, from just before a frame's systems or from between two frames. */
final class Keyframe {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    final Snapshot snapshot;
    InputState.Copy input;
    InputState.Sample sample;
    KeptFrame.Conditions conditions;

    /** What its captures have allocated, which is at least what it holds. That counts copied objects and private states too. */
    long bytes;

    /** Captures the present. */
    Keyframe(World world, InputState state, KeptFrame.Conditions present) {
        long before = THREADS.getCurrentThreadAllocatedBytes();
        snapshot = world.snapshot();
        bytes = THREADS.getCurrentThreadAllocatedBytes() - before;
        input = state.copy();
        sample = state.sample();
        conditions = present;
    }

    void captureAgain(World world, InputState state, KeptFrame.Conditions present) {
        long before = THREADS.getCurrentThreadAllocatedBytes();
        world.snapshot(snapshot);
        bytes += THREADS.getCurrentThreadAllocatedBytes() - before;
        input = state.copy();
        sample = state.sample();
        conditions = present;
    }
}
