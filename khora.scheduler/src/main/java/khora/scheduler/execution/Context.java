package khora.scheduler.execution;

import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.BiConsumer;
import khora.api.ecs.World;
import khora.api.spi.SystemHost;
import khora.scheduler.declaration.Declaration;

/**
 * What all stages of one scheduler share.
 *
 * @param failures is told on the frame thread, after the fence, what a system threw
 */
public record Context(
        World world,
        SystemHost host,
        FrameState frame,
        Crew crew,
        BiConsumer<Declaration, Throwable> failures,
        AtomicLongArray chunkCounts) {

    /** Keeps each worker's count on its own cache line. */
    private static final int SPACING = 8;

    public Context(
            World world, SystemHost host, FrameState frame, Crew crew, BiConsumer<Declaration, Throwable> failures) {
        this(world, host, frame, crew, failures, new AtomicLongArray(crew.size() * SPACING));
    }

    void countChunk(int worker) {
        chunkCounts.setPlain(worker * SPACING, chunksRun(worker) + 1);
    }

    public long chunksRun(int worker) {
        return chunkCounts.getPlain(worker * SPACING);
    }
}
