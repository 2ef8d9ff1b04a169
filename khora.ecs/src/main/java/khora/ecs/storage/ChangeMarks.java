package khora.ecs.storage;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Which rows of one column have changed, for each watcher.
 *
 * <p>Setters mark one byte for each row, because a plain byte store vectorises and lets workers write side by side.
 * Before a watcher looks, the bytes are <em>collected</em> into a bit set for every watcher. So each sees every change
 * once, however seldom it runs, and there is no tick counter that could wrap around.
 */
final class ChangeMarks {
    private static final VarHandle EIGHT_BYTES =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** Multiplying eight bytes of 0 or 1 by this gathers them into the top byte. */
    private static final long GATHER = 0x0102_0408_1020_4080L;

    private static final byte[] ALL_WRITTEN = new byte[Page.MAX_ROWS];
    private static final byte[] NONE_WRITTEN = new byte[Page.MAX_ROWS];
    private static final byte[] UNREAD = new byte[Page.MAX_ROWS];

    static {
        Arrays.fill(ALL_WRITTEN, (byte) 1);
    }

    byte[] written;
    RowBitSet[] pending;

    /** Whether write access was taken since changes were last collected. */
    boolean touched;

    /** Whether changes were last collected while a writer may have held an accessor. */
    boolean interrupted;

    ChangeMarks(int rows, int watchers) {
        written = new byte[RowBitSet.wordsFor(rows) * Long.SIZE];
        pending = new RowBitSet[watchers];
        Arrays.setAll(pending, _ -> new RowBitSet(rows));
    }

    /** Returns marks that nobody reads, for a column without a watcher whose setters are compiled to mark all the same. */
    static byte[] unread(int rows) {
        return rows <= UNREAD.length ? UNREAD : new byte[rows];
    }

    void resize(int rows) {
        written = Arrays.copyOf(written, RowBitSet.wordsFor(rows) * Long.SIZE);
        for (RowBitSet set : pending) {
            set.resize(rows);
        }
    }

    /** Adds a watcher, to which every row counts as changed. */
    void addWatcher() {
        RowBitSet all = new RowBitSet(written.length);
        all.setAll(0, written.length);
        pending = Arrays.copyOf(pending, pending.length + 1);
        pending[pending.length - 1] = all;
    }

    /** Removes a watcher by moving the last one into its slot. */
    void removeWatcher(int slot) {
        pending[slot] = pending[pending.length - 1];
        pending = Arrays.copyOf(pending, pending.length - 1);
    }

    void added(int start, int end) {
        for (RowBitSet set : pending) {
            set.setAll(start, end);
        }
    }

    void added(int row) {
        for (RowBitSet set : pending) {
            set.set(row, true);
        }
    }

    void copyRow(ChangeMarks from, int fromRow, int toRow) {
        written[toRow] = from.written[fromRow];
        touched |= from.touched;
        for (int slot = 0; slot < pending.length; slot++) {
            pending[slot].set(toRow, from.pending[slot].get(fromRow));
        }
    }

    void copy(ChangeMarks from, int fromRow, int toRow, int rows) {
        System.arraycopy(from.written, fromRow, written, toRow, rows);
        touched |= from.touched;
        for (int slot = 0; slot < pending.length; slot++) {
            pending[slot].copy(from.pending[slot], fromRow, toRow, rows);
        }
    }

    void collectChanges(ChangeWatcher[] watchers) {
        int rows = written.length;
        if (Arrays.equals(written, 0, rows, NONE_WRITTEN, 0, rows)) {
            return;
        }
        int mismatch = Arrays.mismatch(written, 0, rows, ALL_WRITTEN, 0, rows);
        int fullWords = (mismatch < 0 ? rows : mismatch) / Long.SIZE;
        for (int word = 0; word < rows / Long.SIZE; word++) {
            long bits = word < fullWords ? -1L : gather(word);
            if (bits != 0) {
                for (ChangeWatcher watcher : watchers) {
                    if (watcher.seesWrites()) {
                        pending[watcher.slot].or(word, bits);
                    }
                }
            }
        }
        Arrays.fill(written, (byte) 0);
    }

    private long gather(int word) {
        long bits = 0;
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            long bytes = (long) EIGHT_BYTES.get(written, word * Long.SIZE + shift);
            bits |= (bytes * GATHER) >>> (Long.SIZE - Byte.SIZE) << shift;
        }
        return bits;
    }
}
