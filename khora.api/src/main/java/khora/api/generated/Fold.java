package khora.api.generated;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import org.jspecify.annotations.Nullable;

/**
 * A fact about an accessor that the JIT treats as a constant, although it can change: where a field lies, or whether
 * writes are marked.
 *
 * <p>HotSpot folds the target of a constant call site and recompiles the code that used it when it changes. A record's
 * fields are trusted too, so through a {@code static final} fold the comparisons below vanish and an accessor compiles
 * to a bare array access. The usual states are told apart by identity, which is quick in the interpreter too.
 *
 * <p>Recompiling a loop takes longer than a frame. So a fold can leave a <em>choice</em> to the column: among several layouts, or
 * whether to mark. The answer is the same for all of a column's fields and rows, so C2 moves the question out of a loop and
 * compiles a copy of the loop for each answer. A repack or a change filter within that choice recompiles nothing.
 *
 * <p>A fold is shared by every world in the JVM. Where no constants serve them all, a field's fold is <em>mixed</em>, and
 * accessors use their own column's placement: slower, and always right.
 *
 * @param site holds the current state. A field's is a handle that computes {@link #index(int, int, ColumnGuard)}
 */
public record Fold(MutableCallSite site) {
    /** The placement of a field that has an array to itself. */
    public static final int OWN_ARRAY = placement(1, 0);

    /** What is claimed for a placement, or for marking, that differs from column to column. */
    public static final int MIXED = -1;

    /** What is claimed for setters that never mark the rows that they write. */
    public static final int UNMARKED = 0;

    /** What is claimed for setters that always do. */
    public static final int MARKED = 1;

    private static final MethodHandle IN_OWN_ARRAY = Indexers.of(OWN_ARRAY, 0, 0);
    private static final MethodHandle IS_UNMARKED = MethodHandles.constant(int.class, UNMARKED);
    private static final MethodHandle IS_MARKED = MethodHandles.constant(int.class, MARKED);
    private static final MethodHandle MAY_BE_MARKED = MethodHandles.constant(int.class, MIXED);

    static Fold of(MethodHandle state) {
        return new Fold(new MutableCallSite(state));
    }

    static MethodHandle markingState(int marking) {
        return switch (marking) {
            case UNMARKED -> IS_UNMARKED;
            case MARKED -> IS_MARKED;
            default -> MAY_BE_MARKED;
        };
    }

    /** Encodes that a field's value for a row is at {@code row * stride + offset}. */
    public static int placement(int stride, int offset) {
        return stride << Byte.SIZE | offset;
    }

    /** Returns the array index of a row's value, given the placement in the caller's own column. Khora 0.1 generated this call. */
    public int index(int row, int ownPlacement) {
        MethodHandle state = site.getTarget();
        try {
            return state == IN_OWN_ARRAY ? row : (int) state.invokeExact(row, ownPlacement, ColumnGuard.PLAIN);
        } catch (Throwable impossible) {
            throw unchecked(impossible);
        }
    }

    /** Returns the same for a column that says which layout it has, and that may be in the checked mode. */
    public int index(int row, int ownPlacement, ColumnGuard guard) {
        MethodHandle state = site.getTarget();
        try {
            return state == IN_OWN_ARRAY ? row : (int) state.invokeExact(row, ownPlacement, guard);
        } catch (Throwable refusal) {
            throw unchecked(refusal);
        }
    }

    /** Reads {@code array[index(row, ownPlacement, guard)]}. In the rows layout it reaches all fields through one array, and does
     * so inside the branch, so that C2 joins a lookup's reads into one branch with one range check. */
    public float get(float[] array, int row, int ownPlacement, ColumnGuard guard) {
        MethodHandle state = site.getTarget();
        if (state == IN_OWN_ARRAY) {
            return array[row];
        }
        try {
            return guard.hasRowsLayout
                    ? guard.floats[(int) state.invokeExact(row, ownPlacement, guard)]
                    : array[(int) state.invokeExact(row, ownPlacement, guard)];
        } catch (Throwable refusal) {
            throw unchecked(refusal);
        }
    }

    /** Does the same for a double. */
    public double get(double[] array, int row, int ownPlacement, ColumnGuard guard) {
        MethodHandle state = site.getTarget();
        if (state == IN_OWN_ARRAY) {
            return array[row];
        }
        try {
            return guard.hasRowsLayout
                    ? guard.doubles[(int) state.invokeExact(row, ownPlacement, guard)]
                    : array[(int) state.invokeExact(row, ownPlacement, guard)];
        } catch (Throwable refusal) {
            throw unchecked(refusal);
        }
    }

    /** Does the same for an int. */
    public int get(int[] array, int row, int ownPlacement, ColumnGuard guard) {
        MethodHandle state = site.getTarget();
        if (state == IN_OWN_ARRAY) {
            return array[row];
        }
        try {
            return guard.hasRowsLayout
                    ? guard.ints[(int) state.invokeExact(row, ownPlacement, guard)]
                    : array[(int) state.invokeExact(row, ownPlacement, guard)];
        } catch (Throwable refusal) {
            throw unchecked(refusal);
        }
    }

    /** Does the same for a long. */
    public long get(long[] array, int row, int ownPlacement, ColumnGuard guard) {
        MethodHandle state = site.getTarget();
        if (state == IN_OWN_ARRAY) {
            return array[row];
        }
        try {
            return guard.hasRowsLayout
                    ? guard.longs[(int) state.invokeExact(row, ownPlacement, guard)]
                    : array[(int) state.invokeExact(row, ownPlacement, guard)];
        } catch (Throwable refusal) {
            throw unchecked(refusal);
        }
    }

    private static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return (RuntimeException) thrown;
    }

    /** Marks a row as written, if the component's changes are tracked. */
    @SuppressWarnings("NullAway") // While the fold says "marked", every column of the component has marks.
    public void mark(byte @Nullable [] marks, int row) {
        mark(marks, marks != null, row);
    }

    void mark(byte[] marks, boolean columnIsWatched, int row) {
        MethodHandle state = site.getTarget();
        if (state != IS_UNMARKED && (state == IS_MARKED || columnIsWatched)) {
            marks[row] = 1;
        }
    }

    void set(MethodHandle state) {
        if (site.getTarget() != state) {
            site.setTarget(state);
            MutableCallSite.syncAll(new MutableCallSite[] {site});
        }
    }
}
