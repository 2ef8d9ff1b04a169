package khora.ecs.access;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandles;
import khora.api.ecs.Column;
import khora.api.generated.Binding;
import khora.ecs.storage.HotTypes;

/**
 * Reads and writes one of the {@link HotTypes} by value.
 *
 * <p>It is called through method handles for the sake of the JIT, which inlines no method that it has already compiled to
 * more than 2,500 bytes. Compiled by itself, {@code Scope.get} cannot see through the handle and stays small. Inlined into a
 * caller that names the class, it can, and this record becomes a constant there.
 *
 * @param serial the {@linkplain Binding#serial serial} of its binding
 */
record HotType(Class<?> recordClass, Class<?> columnClass, int serial) {
    void register() {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            HotTypes.add(new HotTypes.Entry(
                    recordClass,
                    lookup.bind(this, "get", methodType(Record.class, AccessContext.class, long.class)),
                    lookup.bind(this, "set", methodType(void.class, AccessContext.class, long.class, Record.class))));
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("HotType lacks a method", impossible);
        }
    }

    static Record get(HotTypes.Entry type, AccessContext context, long entity) {
        try {
            return (Record) type.getter().invokeExact(context, entity);
        } catch (Throwable e) {
            throw HotType.<RuntimeException>rethrow(e);
        }
    }

    static void set(HotTypes.Entry type, AccessContext context, long entity, Record value) {
        try {
            type.setter().invokeExact(context, entity, value);
        } catch (Throwable e) {
            throw HotType.<RuntimeException>rethrow(e);
        }
    }

    Record get(AccessContext context, long entity) {
        ComponentAccess access = context.access(this);
        int location = access.locate(entity, "get");
        return narrow(access.reader(location)).get(access.row(location));
    }

    void set(AccessContext context, long entity, Record value) {
        ComponentAccess access = context.access(this);
        int location = access.locate(entity, "set");
        narrow(access.writer(location)).set(access.row(location), value);
    }

    /** Returns the same column. The cast tells the JIT its exact class. */
    @SuppressWarnings("unchecked") // The column was found by the record's class.
    private Column<Record> narrow(Column<?> column) {
        return (Column<Record>) columnClass.cast(column);
    }

    /** Throws what the handle's target threw, as a direct call would. */
    @SuppressWarnings("unchecked") // The cast is erased.
    private static <E extends Throwable> RuntimeException rethrow(Throwable thrown) throws E {
        throw (E) thrown;
    }
}
