package khora.engine.report;

import java.time.Duration;
import khora.engine.frame.FrameStats;
import org.HdrHistogram.Histogram;

/** Accumulates the statistics of consecutive frames in fixed memory. Adding a frame allocates nothing. */
final class FrameAccumulator {
    /**
     * The statistics of a stretch of frames.
     *
     * @param cause what began the stretch
     * @param missed the frames whose work exceeded the target in force, or that were shown late
     * @param missedAtBaseRate the frames whose work exceeded the target of the configured frame rate, or that were shown late
     */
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

    /** The report gives times to the microsecond. */
    private static final long RESOLUTION_NANOS = 1000;

    /** A longer frame counts as this long in the percentiles. The maximum is kept exactly. */
    private static final long LONGEST_NANOS = Duration.ofMinutes(2).toNanos();

    private static final int SIGNIFICANT_DIGITS = 3;

    /** It has a fixed range, because a histogram that resizes itself would allocate during a frame. */
    private final Histogram workNanos = new Histogram(RESOLUTION_NANOS, LONGEST_NANOS, SIGNIFICANT_DIGITS);

    private String cause = "the start";
    private long firstFrame;
    private long frames;
    private long firstStartNanos;
    private long lastStartNanos;
    private long maxWorkNanos;
    private double qualitySum;
    private long switches;
    private long missed;
    private long missedAtBaseRate;

    /** Begins a new stretch with the next frame. */
    void restart(String newCause) {
        cause = newCause;
        firstFrame += frames;
        frames = maxWorkNanos = switches = missed = missedAtBaseRate = 0;
        qualitySum = 0;
        workNanos.reset();
    }

    /** Adds a frame. A pause before it counts as one frame's target, so it does not lower the rate. */
    void add(FrameStats frame, boolean afterPause) {
        if (frames++ == 0) {
            firstStartNanos = frame.startNanos;
        } else if (afterPause) {
            firstStartNanos += frame.startNanos - lastStartNanos - frame.targetNanos;
        }
        lastStartNanos = frame.startNanos;
        workNanos.recordValue(Math.clamp(frame.workNanos, 0, LONGEST_NANOS));
        maxWorkNanos = Math.max(maxWorkNanos, frame.workNanos);
        qualitySum += frame.quality;
        switches += frame.switches;
        missed += frame.late || frame.workNanos > frame.targetNanos ? 1 : 0;
        missedAtBaseRate += frame.late || frame.workNanos > frame.baseTargetNanos ? 1 : 0;
    }

    long frames() {
        return frames;
    }

    Summary summary() {
        return new Summary(
                cause,
                firstFrame,
                frames,
                frames > 1 ? (frames - 1) * 1e9 / (lastStartNanos - firstStartNanos) : Double.NaN,
                percentileMs(50),
                percentileMs(99),
                maxWorkNanos / 1e6,
                qualitySum / frames,
                switches,
                missed,
                missedAtBaseRate);
    }

    /** The histogram answers with the upper end of a bucket, which may lie above the longest frame. */
    private double percentileMs(double percentile) {
        return Math.min(workNanos.getValueAtPercentile(percentile), maxWorkNanos) / 1e6;
    }
}
