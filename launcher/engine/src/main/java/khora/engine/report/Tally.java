package khora.engine.report;

/** Sums up a stretch of frames. */
final class Tally {
    /** A finished stretch. */
    record Summary(
            String cause,
            long firstFrame,
            long frames,
            double fps,
            double p50Ms,
            double p99Ms,
            double maxMs,
            double meanQuality,
            long switches,
            long missed,
            long missedAtBaseRate) {}

    private final Histogram work = new Histogram();
    private String cause = "the start";
    private long firstFrame;
    private long frames;
    private long startNanos;
    private long endNanos;
    private double quality;
    private long switches;
    private long missed;
    private long missedAtBaseRate;

    void restart(String newCause) {
        cause = newCause;
        firstFrame += frames;
        frames = switches = missed = missedAtBaseRate = 0;
        quality = 0;
        work.clear();
    }

    void add(FrameRecord frame) {
        if (frames++ == 0) {
            startNanos = frame.startNanos;
        }
        endNanos = frame.startNanos;
        work.add(frame.workNanos);
        quality += frame.quality;
        switches += frame.switches;
        missed += frame.workNanos > frame.targetNanos ? 1 : 0;
        missedAtBaseRate += frame.workNanos > frame.baseTargetNanos ? 1 : 0;
    }

    long frames() {
        return frames;
    }

    Summary summary() {
        return new Summary(
                cause,
                firstFrame,
                frames,
                frames > 1 ? (frames - 1) * 1e9 / (endNanos - startNanos) : Double.NaN,
                work.quantileMillis(0.5),
                work.quantileMillis(0.99),
                work.maxMillis(),
                quality / frames,
                switches,
                missed,
                missedAtBaseRate);
    }
}
