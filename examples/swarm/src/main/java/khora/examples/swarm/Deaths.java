package khora.examples.swarm;

/**
 * Where the latest enemies died. It lies outside the world because sparks may be skipped, and what an event's reader
 * has not read yet is part of the world's state.
 */
final class Deaths {
    static final int KEPT = 512;

    private final float[] xs = new float[KEPT];
    private final float[] ys = new float[KEPT];
    private long count;

    void add(float x, float y) {
        xs[(int) (count % KEPT)] = x;
        ys[(int) (count++ % KEPT)] = y;
    }

    long count() {
        return count;
    }

    float x(long death) {
        return xs[(int) (death % KEPT)];
    }

    float y(long death) {
        return ys[(int) (death % KEPT)];
    }
}
