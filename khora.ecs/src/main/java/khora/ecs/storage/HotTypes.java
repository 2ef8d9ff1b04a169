package khora.ecs.storage;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets the JIT work out, while it compiles {@code get(entity, Position.class)}, which column class that will call. It can
 * then inline the call, and the record is never allocated. Otherwise the one call that all types share would be
 * megamorphic in any real game. The {@code get_set} benchmark measures it.
 *
 * <p>The types that are used most by value form a chain of tests behind a call site. To the JIT the chain is a constant.
 * So is the caller's class literal, and the search folds away to an {@link Entry}, whose fields it trusts, as it does those
 * of any record. Changing the chain recompiles the code that has used it, so only busy types are added, once.
 */
public final class HotTypes {
    /** A longer chain would make {@code get} too large for the JIT to inline. */
    private static final int CAPACITY = 32;

    private static final MethodHandle NOT_FOUND = MethodHandles.empty(MethodType.methodType(Entry.class, Class.class));
    private static final MutableCallSite CHAIN = new MutableCallSite(NOT_FOUND);
    private static final MethodHandle FIND = CHAIN.dynamicInvoker();
    private static final MethodHandle MATCH = findMatch();
    private static final List<Entry> ENTRIES = new ArrayList<>();

    /** A type in the chain, with the handles that read and write it. Their signatures are up to whoever adds it. */
    public record Entry(Class<?> recordClass, MethodHandle getter, MethodHandle setter) {}

    private HotTypes() {}

    /** Returns a record's entry, or null if it has none. */
    public static @Nullable Entry find(Class<?> type) {
        try {
            return (Entry) FIND.invokeExact(type);
        } catch (Throwable impossible) {
            throw new AssertionError(impossible);
        }
    }

    /** Adds a type, unless it is there or the chain is full. Any thread. */
    public static synchronized void add(Entry entry) {
        if (ENTRIES.size() < CAPACITY && find(entry.recordClass()) == null) {
            ENTRIES.add(entry);
            CHAIN.setTarget(search(ENTRIES));
        }
    }

    /** Drops a type whose class loader may have to be collected. Any thread. */
    static synchronized void release(Class<?> type) {
        if (ENTRIES.removeIf(entry -> entry.recordClass() == type)) {
            CHAIN.setTarget(search(ENTRIES));
        }
    }

    /** Returns a handle that tests one entry after another. */
    private static MethodHandle search(List<Entry> entries) {
        MethodHandle search = NOT_FOUND;
        for (Entry entry : entries) {
            search = MethodHandles.foldArguments(MATCH.bindTo(entry), search);
        }
        return search;
    }

    @SuppressWarnings("UnusedMethod") // Called through MATCH.
    private static @Nullable Entry match(Entry entry, @Nullable Entry found, Class<?> type) {
        return entry.recordClass() == type ? entry : found;
    }

    private static MethodHandle findMatch() {
        try {
            return MethodHandles.lookup()
                    .findStatic(
                            HotTypes.class,
                            "match",
                            MethodType.methodType(Entry.class, Entry.class, Entry.class, Class.class));
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("HotTypes has no match", impossible);
        }
    }
}
