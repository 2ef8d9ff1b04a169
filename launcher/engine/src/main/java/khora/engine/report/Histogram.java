package khora.engine.report;

import java.util.Arrays;

/** Durations in bounded memory: 128 buckets to each power of two, so a quantile is within half a percent. */
final class Histogram {
    private static final int PRECISION_BITS = 7;
    private static final int BUCKETS_PER_OCTAVE = 1 << PRECISION_BITS;

    /** From about a microsecond to over a minute; anything beyond falls in the first or the last bucket. */
    private static final int FIRST_OCTAVE = 10;

    private static final int OCTAVES = 27;

    private final long[] counts = new long[OCTAVES * BUCKETS_PER_OCTAVE];
    private long total;
    private long max;

    void add(long nanos) {
        long clamped = Math.clamp(nanos, 1L << FIRST_OCTAVE, (1L << (FIRST_OCTAVE + OCTAVES)) - 1);
        int octave = Long.SIZE - 1 - Long.numberOfLeadingZeros(clamped);
        int step = (int) (clamped >>> (octave - PRECISION_BITS)) - BUCKETS_PER_OCTAVE;
        counts[(octave - FIRST_OCTAVE) * BUCKETS_PER_OCTAVE + step]++;
        total++;
        max = Math.max(max, nanos);
    }

    double quantileMillis(double share) {
        long wanted = (long) Math.ceil(share * total);
        long seen = 0;
        for (int bucket = 0; bucket < counts.length; bucket++) {
            seen += counts[bucket];
            if (seen >= wanted) {
                double middle = 1 + (bucket % BUCKETS_PER_OCTAVE + 0.5) / BUCKETS_PER_OCTAVE;
                return Math.min(Math.scalb(middle, FIRST_OCTAVE + bucket / BUCKETS_PER_OCTAVE), (double) max) / 1e6;
            }
        }
        return maxMillis();
    }

    double maxMillis() {
        return max / 1e6;
    }

    void clear() {
        Arrays.fill(counts, 0);
        total = max = 0;
    }
}
