package khora.api.generated;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Makes the states of a field's {@link Fold}: handles that compute an array index from a row, the column's own placement, and its guard.
 *
 * <p>They are handles and not branches of one method for two reasons. C2 inlines 8,000 bytes of bytecode into a loop, dead
 * branches included, so each state should bring only its own. And it inlines a constant handle however rarely that was
 * reached while it was profiling, which is not so for a plain call.
 */
final class Indexers {
    private static final MethodHandle INDEX = findIndex();

    /** A new handle would start out interpreted, and equal states must be the same object. */
    private static final Map<Indexer, MethodHandle> HANDLES = new ConcurrentHashMap<>();

    private Indexers() {}

    /** Returns the state for a field with these placements, of which those in layouts that are not needed are 0. */
    static MethodHandle of(int inFields, int inRows, int inSplit) {
        return HANDLES.computeIfAbsent(indexerOf(inFields, inRows, inSplit), INDEX::bindTo);
    }

    private static Indexer indexerOf(int inFields, int inRows, int inSplit) {
        if (inFields == Fold.MIXED || inRows == Fold.MIXED || inSplit == Fold.MIXED) {
            return new Mixed();
        }
        int usual = inFields != 0 ? inFields : inSplit != 0 ? inSplit : inRows;
        Indexer indexer = new Strided(usual >> Byte.SIZE, usual & 0xFF);
        if (inSplit != 0 && inSplit != usual) {
            indexer = new InSplitOr(inSplit >> Byte.SIZE, inSplit & 0xFF, indexer);
        }
        if (inRows != 0 && inRows != usual) {
            indexer = new InRowsOr(inRows >> Byte.SIZE, inRows & 0xFF, indexer);
        }
        return indexer;
    }

    private static MethodHandle findIndex() {
        try {
            return MethodHandles.lookup()
                    .findVirtual(
                            Indexer.class,
                            "index",
                            MethodType.methodType(int.class, int.class, int.class, ColumnGuard.class));
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("Indexer has no index", impossible);
        }
    }

    /** Each is a record, so that the JIT takes its fields for constants. */
    private interface Indexer {
        int index(int row, int ownPlacement, ColumnGuard guard);
    }

    private record Strided(int stride, int offset) implements Indexer {
        @Override
        public int index(int row, int ownPlacement, ColumnGuard guard) {
            return row * stride + offset;
        }
    }

    private record InRowsOr(int stride, int offset, Indexer otherwise) implements Indexer {
        @Override
        public int index(int row, int ownPlacement, ColumnGuard guard) {
            int other = otherwise.index(row, ownPlacement, guard);
            return guard.hasRowsLayout ? row * stride + offset : other;
        }
    }

    private record InSplitOr(int stride, int offset, Indexer otherwise) implements Indexer {
        @Override
        public int index(int row, int ownPlacement, ColumnGuard guard) {
            int other = otherwise.index(row, ownPlacement, guard);
            return guard.hasSplitLayout ? row * stride + offset : other;
        }
    }

    /** A checked world always claims this state, so no other has to check rows. */
    private record Mixed() implements Indexer {
        @Override
        public int index(int row, int ownPlacement, ColumnGuard guard) {
            return guard.realRow(row) * (ownPlacement >> Byte.SIZE) + (ownPlacement & 0xFF);
        }
    }
}
