package khora.ecs.storage;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.util.ArrayList;
import java.util.List;
import khora.api.generated.Binding;
import org.jspecify.annotations.Nullable;

/**
 * Lets the JIT work out, while it compiles {@code get(entity, Position.class)}, which column class that will call. It can
 * then inline the call, and the record is never allocated. Otherwise the one call that all types share would be
 * megamorphic in any real game. The {@code get_set} benchmark measures it.
 *
 * <p>The types that are used most by value form a list behind a call site. To the JIT the list is a constant, since it
 * trusts the fields of records. So is the caller's class literal, and the search folds away, provided that it is unrolled:
 * the JIT folds no loop. Changing the list recompiles the code that has used it, so only busy types are added, once.
 */
public final class HotTypes {
    /** How far {@link #find} looks. */
    private static final int CAPACITY = 32;

    private static final MutableCallSite FIRST = new MutableCallSite(MethodHandles.zero(Entry.class));
    private static final MethodHandle GET_FIRST = FIRST.dynamicInvoker();
    private static final List<Entry> ENTRIES = new ArrayList<>();

    /**
     * A type in the list.
     *
     * @param serial the {@linkplain Binding#serial serial} of its binding
     */
    public record Entry(Class<?> recordClass, Class<?> columnClass, int serial, @Nullable Entry next) {}

    private HotTypes() {}

    /** Returns a record's entry, or null if it has none. */
    public static @Nullable Entry find(Class<?> type) {
        return sixteenSteps(sixteenSteps(first(), type), type);
    }

    private static @Nullable Entry first() {
        try {
            return (Entry) GET_FIRST.invokeExact();
        } catch (Throwable impossible) {
            throw new AssertionError(impossible);
        }
    }

    private static @Nullable Entry sixteenSteps(@Nullable Entry at, Class<?> type) {
        return isEnd(at, type) ? at : fourSteps(fourSteps(fourSteps(fourSteps(at, type), type), type), type);
    }

    private static @Nullable Entry fourSteps(@Nullable Entry at, Class<?> type) {
        return isEnd(at, type) ? at : step(step(step(step(at, type), type), type), type);
    }

    private static @Nullable Entry step(@Nullable Entry at, Class<?> type) {
        return at == null || at.recordClass() == type ? at : at.next();
    }

    private static boolean isEnd(@Nullable Entry at, Class<?> type) {
        return at == null || at.recordClass() == type;
    }

    /** Adds a type, unless it is there or the list is full. Any thread. */
    public static synchronized void add(Binding<?, ?> binding, Class<?> columnClass) {
        if (ENTRIES.size() < CAPACITY && find(binding.recordClass()) == null) {
            ENTRIES.add(new Entry(binding.recordClass(), columnClass, binding.serial(), null));
            publish();
        }
    }

    /** Drops a type whose class loader may have to be collected. Any thread. */
    static synchronized void release(Class<?> type) {
        if (type.getClassLoader() != HotTypes.class.getClassLoader() && ENTRIES.removeIf(entry -> entry.recordClass() == type)) {
            publish();
        }
    }

    private static void publish() {
        Entry first = null;
        for (Entry entry : ENTRIES.reversed()) {
            first = new Entry(entry.recordClass(), entry.columnClass(), entry.serial(), first);
        }
        FIRST.setTarget(MethodHandles.constant(Entry.class, first));
    }
}
