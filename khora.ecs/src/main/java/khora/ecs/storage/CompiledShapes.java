package khora.ecs.storage;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import khora.api.ecs.Column;
import org.jspecify.annotations.Nullable;

/**
 * For each busy {@link SpawnShape}, one method handle that stores all its values. The JIT compiles such a handle as a unit,
 * with the class of each column as a constant, so one indirect call replaces a megamorphic call for each component. All
 * worlds share the handles. The {@code simple_insert} benchmark measures it. Thread-safe.
 */
final class CompiledShapes {
    private static final int CAPACITY = 256;

    /** The JIT inlines only so deep, and past that a handle is slower than a loop. */
    private static final int MAX_COMPONENTS = 16;

    private static final MethodType STORE =
            MethodType.methodType(void.class, PageColumn[].class, int.class, Record[].class);

    private static final Map<List<Class<?>>, Entry> ENTRIES = new HashMap<>();

    /** Holds a shape's handle until one of its types is {@linkplain #release released}. */
    static final class Entry {
        volatile @Nullable MethodHandle handle;
    }

    /** Stores one argument. The JIT trusts the fields of a record, so in a handle they are constants. */
    private record Step(int argument, int position, Class<?> columnClass) {
        @SuppressWarnings({"unchecked", "UnusedMethod"}) // The shape fits the values. Called through a handle.
        void store(PageColumn[] columns, int row, Record[] values) {
            ((Column<Record>) columnClass.cast(columns[position].writer())).set(row, values[argument]);
        }
    }

    private CompiledShapes() {}

    static synchronized @Nullable Entry find(List<Class<?>> recordClasses) {
        return ENTRIES.get(recordClasses);
    }

    /** Returns a shape's entry, which is made if there is room for it. */
    static synchronized @Nullable Entry compile(List<Class<?>> recordClasses, int[] positions, PageColumn[] columns) {
        if (!ENTRIES.containsKey(recordClasses) && ENTRIES.size() < CAPACITY && positions.length <= MAX_COMPONENTS) {
            Entry entry = new Entry();
            entry.handle = steps(positions, columns, 0, positions.length);
            ENTRIES.put(recordClasses, entry);
        }
        return ENTRIES.get(recordClasses);
    }

    /** Returns a handle that stores a range of the arguments in order. A tree keeps the calls shallow. */
    private static MethodHandle steps(int[] positions, PageColumn[] columns, int start, int end) {
        if (end - start > 1) {
            int middle = (start + end) / 2;
            return MethodHandles.foldArguments(
                    steps(positions, columns, middle, end), steps(positions, columns, start, middle));
        }
        Step step = new Step(
                start, positions[start], columns[positions[start]].reader().getClass());
        try {
            return MethodHandles.lookup().bind(step, "store", STORE);
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("Step has no store", impossible);
        }
    }

    static void invoke(MethodHandle handle, PageColumn[] columns, int row, Record[] values) {
        try {
            handle.invokeExact(columns, row, values);
        } catch (Throwable e) {
            throw Unchecked.<RuntimeException>rethrow(e);
        }
    }

    /** Drops the handles that use a type, so that its class loader can be collected and no shape uses them for its successor. */
    static synchronized void release(Class<?> type) {
        ENTRIES.entrySet().removeIf(entry -> {
            boolean uses = entry.getKey().contains(type);
            if (uses) {
                entry.getValue().handle = null;
            }
            return uses;
        });
    }
}
