package khora.api.generated;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A fact about an accessor that the JIT treats as a constant, although it can change: where a field lies, or whether
 * writes are marked.
 *
 * <p>HotSpot folds the target of a constant call site and recompiles the code that used it when it changes. A record's
 * fields are trusted too, so through a {@code static final} fold the comparisons below vanish and an accessor compiles
 * to a bare array access. The common states are told apart by identity rather than by invoking the target, which would
 * spend the caller's inlining budget on method-handle plumbing.
 *
 * <p>A fold is shared by every world in the JVM. While they disagree it is <em>mixed</em>, and accessors use their own
 * column's value: slower, and right for all. {@code MoveBenchmark} measures the result.
 *
 * @param site holds the current state
 */
public record Fold(MutableCallSite site) {
    /** The placement of a field that has an array to itself. */
    public static final int OWN_ARRAY = placement(1, 0);

    /** What is claimed for a field whose placement differs from column to column. */
    public static final int MIXED = -1;

    static final int UNMARKED = 0;
    static final int MARKED = 1;

    /** A new handle would start out interpreted, in the very frame that a repack makes slow. */
    private static final Map<Integer, MethodHandle> CONSTANTS = new ConcurrentHashMap<>();

    private static final MethodHandle IN_OWN_ARRAY = constant(OWN_ARRAY);
    private static final MethodHandle IS_UNMARKED = constant(UNMARKED);
    private static final MethodHandle IS_MARKED = constant(MARKED);
    private static final MethodHandle IS_MIXED = constant(MIXED);

    static Fold of(int value) {
        return new Fold(new MutableCallSite(target(value)));
    }

    /** Encodes that a field's value for a row is at {@code row * stride + offset}. */
    public static int placement(int stride, int offset) {
        return stride << Byte.SIZE | offset;
    }

    /** Returns the array index of a row's value, given the placement in the caller's own column. */
    public int index(int row, int ownPlacement) {
        MethodHandle state = site.getTarget();
        if (state == IN_OWN_ARRAY) {
            return row;
        }
        try {
            int placement = state == IS_MIXED ? ownPlacement : (int) state.invokeExact();
            return row * (placement >> Byte.SIZE) + (placement & 0xFF);
        } catch (Throwable impossible) {
            throw new AssertionError(impossible);
        }
    }

    /**
     * Returns the same for a column that may be in the checked mode. A checked world always claims {@link #MIXED}, so in
     * any other state the guard is compiled away.
     */
    public int index(int row, int ownPlacement, ColumnGuard guard) {
        MethodHandle state = site.getTarget();
        if (state == IN_OWN_ARRAY) {
            return row;
        }
        // This repeats the method above. The JIT does not inline a call that was rare while it was profiling, as this
        // one would be
        // in a game that repacks late, and the loop would then be twenty times slower.
        try {
            int placement = state == IS_MIXED ? ownPlacement : (int) state.invokeExact();
            int real = state == IS_MIXED && guard.checksRows ? guard.realRow(row) : row;
            return real * (placement >> Byte.SIZE) + (placement & 0xFF);
        } catch (RuntimeException | Error refusal) {
            throw refusal;
        } catch (Throwable impossible) {
            throw new AssertionError(impossible);
        }
    }

    /** Marks a row as written, if the component's changes are tracked. */
    @SuppressWarnings("NullAway") // While the fold says "marked", every column of the component has marks.
    public void mark(byte @Nullable [] marks, int row) {
        MethodHandle state = site.getTarget();
        if (state != IS_UNMARKED && (state == IS_MARKED || marks != null)) {
            marks[row] = 1;
        }
    }

    void set(int value) {
        site.setTarget(target(value));
    }

    private static MethodHandle target(int value) {
        if (value == OWN_ARRAY) {
            return IN_OWN_ARRAY;
        }
        return switch (value) {
            case UNMARKED -> IS_UNMARKED;
            case MARKED -> IS_MARKED;
            case MIXED -> IS_MIXED;
            default -> constant(value);
        };
    }

    private static MethodHandle constant(int value) {
        return CONSTANTS.computeIfAbsent(value, _ -> MethodHandles.constant(int.class, value));
    }
}
