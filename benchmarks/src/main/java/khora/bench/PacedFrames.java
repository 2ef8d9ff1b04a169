package khora.bench;

import khora.engine.Engine;

/** Runs an engine at 60 FPS and times its frames, including any delay from work that it did while waiting for them. */
final class PacedFrames {
    private static final long PERIOD_NANOS = 1_000_000_000 / 60;

    private final Engine engine;
    private long lastStart = System.nanoTime();

    PacedFrames(Engine engine) {
        this.engine = engine;
    }

    /** Runs a frame of one step, and returns the milliseconds from when it was due to its end. */
    double next() {
        long due = Math.max(System.nanoTime(), lastStart + PERIOD_NANOS);
        var _ = engine.awaitNextFrame();
        lastStart = System.nanoTime();
        engine.step();
        if (engine.hasGameFailed()) {
            throw new IllegalStateException("A system failed");
        }
        return (System.nanoTime() - Math.min(due, lastStart)) / 1e6;
    }
}
