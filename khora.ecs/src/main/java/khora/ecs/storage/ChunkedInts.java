package khora.ecs.storage;

import java.util.Arrays;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * A growing array of ints that are zero at first. It lies in chunks, which take memory only once they are written and
 * which each have a {@link WriteStamp}, so that a copy can be brought up to date piece by piece.
 */
public final class ChunkedInts {
    private static final int CHUNK_BITS = 14;
    private static final int CHUNK_SIZE = 1 << CHUNK_BITS;

    /** Stands for every chunk that has not been written. Its stamp is {@link #BLANK}. */
    private static final int[] ZEROS = new int[CHUNK_SIZE];

    private static final long BLANK = -1;

    private int[][] chunks = {};
    private long[] stamps = {};

    /** Returns an index from which on all values are zero. */
    public int length() {
        return chunks.length << CHUNK_BITS;
    }

    public long bytes() {
        return Stream.of(chunks).filter(chunk -> chunk != ZEROS).count() * CHUNK_SIZE * Integer.BYTES;
    }

    public int get(int index) {
        return index >>> CHUNK_BITS < chunks.length ? chunks[index >>> CHUNK_BITS][index & (CHUNK_SIZE - 1)] : 0;
    }

    public void set(int index, int value) {
        writable(index >>> CHUNK_BITS)[index & (CHUNK_SIZE - 1)] = value;
    }

    private int[] writable(int chunk) {
        ensureChunks(chunk + 1);
        if (chunks[chunk] == ZEROS) {
            chunks[chunk] = new int[CHUNK_SIZE];
        }
        stamps[chunk] = WriteStamp.WRITTEN;
        return chunks[chunk];
    }

    private void ensureChunks(int count) {
        int before = chunks.length;
        if (count > before) {
            chunks = Arrays.copyOf(chunks, Math.max(count, before + before / 4));
            stamps = Arrays.copyOf(stamps, chunks.length);
            Arrays.fill(chunks, before, chunks.length, ZEROS);
            Arrays.fill(stamps, before, chunks.length, BLANK);
        }
    }

    /** Frees the chunks that hold only zeros. */
    public void shrink() {
        for (int chunk = 0; chunk < chunks.length; chunk++) {
            if (Arrays.equals(chunks[chunk], ZEROS)) {
                chunks[chunk] = ZEROS;
                stamps[chunk] = BLANK;
            }
        }
    }

    /** Copies the chunks that differ from another's, for as long as there is time. Returns whether none is left. */
    public boolean copyFrom(ChunkedInts other, BooleanSupplier hasTime) {
        for (int chunk = 0; chunk < Math.max(chunks.length, other.chunks.length); chunk++) {
            long stamp = other.seal(chunk);
            if (stamp != seal(chunk)) {
                System.arraycopy(stamp == BLANK ? ZEROS : other.chunks[chunk], 0, writable(chunk), 0, CHUNK_SIZE);
                stamps[chunk] = stamp;
                if (!hasTime.getAsBoolean()) {
                    return false;
                }
            }
        }
        return true;
    }

    private long seal(int chunk) {
        if (chunk >= chunks.length) {
            return BLANK;
        }
        stamps[chunk] = WriteStamp.seal(stamps[chunk]);
        return stamps[chunk];
    }
}
