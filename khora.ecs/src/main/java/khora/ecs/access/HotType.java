package khora.ecs.access;

import java.lang.invoke.MethodHandles;
import khora.api.ecs.Column;
import khora.api.generated.Binding;
import khora.ecs.storage.HotTypes;

/**
 * Reads and writes one of the {@link HotTypes} by value. Inlined into a caller that names the class, this record is a constant.
 *
 * @param serial the {@linkplain Binding#serial serial} of its binding
 */
record HotType(Class<?> recordClass, Class<?> columnClass, int serial) {
    void register() {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            HotTypes.add(new HotTypes.Entry(
                    recordClass,
                    MethodHandles.dropArguments(
                            lookup.bind(this, "get", ByValue.GETTER.dropParameterTypes(2, 3)), 2, Class.class),
                    lookup.bind(this, "set", ByValue.SETTER)));
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("HotType lacks a method", impossible);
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
}
