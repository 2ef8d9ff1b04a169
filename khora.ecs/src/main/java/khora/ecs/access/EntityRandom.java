package khora.ecs.access;

import java.util.random.RandomGenerator;

/**
 * A SplitMix64 generator that is started afresh for each entity, from a hash of what its numbers may depend on. Saves and
 * traces rely on these numbers, so the algorithm never changes.
 */
final class EntityRandom implements RandomGenerator {
    private static final long GOLDEN_GAMMA = 0x9E37_79B9_7F4A_7C15L;

    private long state;

    EntityRandom start(long seed, long step, long entity, String purpose) {
        state = mix(mix(mix(mix(seed) + step) + hash(purpose)) + entity);
        return this;
    }

    /** {@link String#hashCode} is the same for some short words, which would then get the same numbers. */
    private static long hash(String purpose) {
        long hash = purpose.length();
        for (int i = 0; i < purpose.length(); i++) {
            hash = (hash ^ purpose.charAt(i)) * GOLDEN_GAMMA;
        }
        return hash;
    }

    @Override
    public long nextLong() {
        state += GOLDEN_GAMMA;
        return mix(state);
    }

    /** The JDK's own would do, but it uses {@code Math.exp}, whose last bit may differ between machines. */
    @Override
    public double nextGaussian() {
        while (true) { // Marsaglia's polar method needs no cosine, and StrictMath's allocates.
            double x = 2 * nextDouble() - 1;
            double y = 2 * nextDouble() - 1;
            double squared = x * x + y * y;
            if (squared > 0 && squared < 1) {
                return x * Math.sqrt(-2 * StrictMath.log(squared) / squared);
            }
        }
    }

    @Override
    public double nextGaussian(double mean, double deviation) {
        return mean + deviation * nextGaussian();
    }

    @Override
    public double nextExponential() {
        return -StrictMath.log(1 - nextDouble());
    }

    private static long mix(long value) {
        long mixed = value + GOLDEN_GAMMA;
        mixed = (mixed ^ mixed >>> 30) * 0xBF58_476D_1CE4_E5B9L;
        mixed = (mixed ^ mixed >>> 27) * 0x94D0_49BB_1331_11EBL;
        return mixed ^ mixed >>> 31;
    }
}
