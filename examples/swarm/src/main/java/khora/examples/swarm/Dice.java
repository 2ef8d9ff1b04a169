package khora.examples.swarm;

/** Random numbers as a pure function of what they are for, so there is no generator to save or to share. */
final class Dice {
    private static final int DIRECTIONS = 4096;

    /** From {@link StrictMath}, so that every machine plays the same game. */
    private static final float[] COSINES = new float[DIRECTIONS];

    static {
        for (int i = 0; i < DIRECTIONS; i++) {
            COSINES[i] = (float) StrictMath.cos(2 * Math.PI * i / DIRECTIONS);
        }
    }

    private Dice() {}

    /** Derives a key from another and a number. */
    static long key(long key, long number) {
        long bits = key + (number + 1) * 0x9E37_79B9_7F4A_7C15L;
        bits = (bits ^ bits >>> 32) * 0xD6E8_FEB8_6659_FD93L;
        bits = (bits ^ bits >>> 32) * 0xD6E8_FEB8_6659_FD93L;
        return bits ^ bits >>> 32;
    }

    /** Returns a key's n-th number, from 0 to just under 1. */
    static float roll(long key, int n) {
        return (key(key, n) >>> 40) * 0x1p-24f;
    }

    /** Returns a key's n-th number from -1 to 1, most often near 0. */
    static float scatter(long key, int n) {
        return roll(key, 2 * n + 100) - roll(key, 2 * n + 101);
    }

    /** Returns the cosine of an angle given in turns. */
    static float cos(float turns) {
        return COSINES[(int) (turns * DIRECTIONS) & (DIRECTIONS - 1)];
    }

    static float sin(float turns) {
        return cos(turns + 0.75f);
    }
}
