package khora.engine.ending;

import java.nio.file.Path;
import khora.api.ecs.SaveException;
import khora.api.ecs.Snapshot;
import khora.api.ecs.World;
import khora.api.spi.HostedWorld;
import khora.dcc.link.FrameTarget;
import khora.engine.frame.FrameListener;
import khora.engine.frame.FrameStats;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Lets another thread save the world as the last whole frame left it, when the frame thread will never come back.
 *
 * <p>Between frames the world itself is whole. While systems run it holds half a step, and only a copy from the end of
 * the frame before can be saved. That copy is a snapshot, which takes what the frame has written. It is kept only while
 * that is nearly free.
 */
public final class LastFrame implements FrameListener {
    /** Above this, the memory of a second world and the time for its first copy would be felt. */
    private static final int MAX_ENTITIES = 100_000;

    /** 1.5% of a frame at 60 Hz. */
    private static final long MAX_COPY_NANOS = 250_000;

    /** How many copies in a row must be too slow. The first ones always are, since their code is not compiled yet. */
    private static final int MAX_SLOW_COPIES = 120;

    private final World world;
    private boolean keepsCopy;
    private @Nullable Snapshot copy;
    private int maxEntities = MAX_ENTITIES;
    private int slowCopies;
    private boolean anyFrameEnded;

    /** Whether the world may be in the middle of a change, as it is while systems run. */
    private boolean halfDone;

    private boolean reloading;
    private boolean stopped;

    public LastFrame(World world, boolean keepsCopy) {
        this.world = world;
        this.keepsCopy = keepsCopy;
    }

    @Override
    public synchronized void frameStarted() {
        requireNotStopped();
    }

    @Override
    public synchronized void beforeSystems(FrameStats frame, FrameTarget target) {
        requireNotStopped();
        halfDone = true;
    }

    @Override
    public synchronized void frameEnded(FrameStats frame) {
        requireNotStopped();
        halfDone = false;
        anyFrameEnded = true;
        if (!keepsCopy || frame.entities > maxEntities) {
            copy = null;
            return;
        }
        long start = System.nanoTime();
        try {
            if (copy == null) {
                copy = world.snapshot();
            } else {
                world.snapshot(copy);
            }
        } catch (IllegalStateException e) {
            // The game did not ask for this copy, so a private state that cannot be written must not end its run.
            copy = null;
            keepsCopy = false;
            LoggerFactory.getLogger(LastFrame.class)
                    .warn("No copy of the last frame is kept for a sudden end. {}", e.getMessage());
            return;
        }
        slowCopies = System.nanoTime() - start > MAX_COPY_NANOS ? slowCopies + 1 : 0;
        if (slowCopies == MAX_SLOW_COPIES) {
            slowCopies = 0;
            maxEntities = frame.entities / 2;
        }
    }

    /** Runs a reload of the game. The world is empty for a part of it, and the copy may be of other classes than the world. */
    public void duringReload(Runnable reload) {
        synchronized (this) {
            requireNotStopped();
            reloading = true;
        }
        try {
            reload.run();
        } finally {
            synchronized (this) {
                reloading = stopped;
            }
        }
    }

    private void requireNotStopped() {
        if (stopped) {
            throw new IllegalStateException("The engine was stopped from another thread, and runs no more frames.");
        }
    }

    /** Makes the frame thread throw if it does come back, before it can change what is being written. Any thread. */
    public synchronized void stop() {
        stopped = true;
    }

    public synchronized boolean isStopped() {
        return stopped;
    }

    /** Saves the last whole frame. Any thread, after {@link #stop}. */
    public void save(Path file) throws SaveException {
        if (reloading) {
            throw new SaveException(file, "was not saved: the game was in the middle of a reload.", null);
        }
        // Once stopped, the frame thread no longer changes the fields.
        if (!halfDone) {
            try {
                world.save(file);
                return;
            } catch (IllegalStateException _) {
                // The frame thread has stopped between frames but inside a change, as in a hook that a joining agent
                // ran.
                halfDone = true;
            }
        }
        if (copy == null) {
            String reason = !anyFrameEnded
                    ? "no frame had ended before it"
                    : keepsCopy
                            ? "the world is too large to copy after every frame"
                            : "no copy of the last one was kept";
            throw new SaveException(file, "was not saved: a frame was half done, and " + reason + ".", null);
        }
        ((HostedWorld) world).saveSnapshot(copy, file);
    }

    /** Returns the count of steps of the state that {@link #save} writes. */
    public long step() {
        return halfDone && copy != null ? copy.step() : world.step();
    }
}
