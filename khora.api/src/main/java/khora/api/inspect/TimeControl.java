package khora.api.inspect;

import java.util.concurrent.CompletableFuture;

/**
 * Pauses a running game, steps it, and takes it to any step of its history. Any thread.
 *
 * <p>Requests are served in order, between frames, so the frame thread must not wait for one. Each result completes with the
 * step that the world is then at, or fails with an {@link IllegalStateException} that says why the request cannot be met.
 */
public interface TimeControl {
    /** The most steps that one call of {@link #step} takes. */
    int MAX_STEPS = 3600;

    /**
     * Where the game is in time. Without a history, the first and the last kept step are the present one. It may gain components, so use its accessors and no record pattern.
     *
     * @param step the world's count of fixed steps
     * @param firstKept the earliest step that it can be taken to
     * @param lastKept the latest
     */
    record Status(long step, boolean paused, long firstKept, long lastKept) {}

    /** Returns the status after the latest frame or request. */
    Status status();

    /** Stops time. The game is still drawn, and plugins and the game can still be replaced. */
    CompletableFuture<Long> pause();

    /** Lets time run on from the step that the world is at. Any later steps of the history are dropped. */
    CompletableFuture<Long> resume();

    /**
     * Pauses, and goes forward by some steps: through the history as far as it goes, and then with new frames.
     *
     * @throws IllegalArgumentException unless the count is from 1 to {@value #MAX_STEPS}
     */
    CompletableFuture<Long> step(int steps);

    /**
     * Pauses, and goes back by some steps, or to the first that is kept.
     *
     * @throws IllegalArgumentException if the count is below 1
     */
    CompletableFuture<Long> rewind(int steps);

    /** Pauses, and goes to a step, or to the kept one that is nearest to it. */
    CompletableFuture<Long> goTo(long step);
}
