package khora.ecs.access;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import khora.ecs.storage.HotTypes;
import khora.ecs.storage.Unchecked;

/**
 * Reads and writes whole records, through a {@link HotType} or, for any other type, the general way.
 *
 * <p>Both go through one call of a method handle, for the sake of the JIT. It inlines no method that it has already compiled
 * to more than 2,500 bytes, and compiled by itself this code cannot see through the handle and stays small. Nor does it inline
 * a call that was rare while it was profiling, as a separate call for hot types would be.
 */
final class ByValue {
    static final MethodType GETTER = methodType(Record.class, AccessContext.class, long.class, Class.class);
    static final MethodType SETTER = methodType(void.class, AccessContext.class, long.class, Record.class);

    private static final HotTypes.Entry COLD =
            new HotTypes.Entry(Record.class, find("getCold", GETTER), find("setCold", SETTER));

    private ByValue() {}

    static Record get(AccessContext context, long entity, Class<?> type) {
        HotTypes.Entry hot = HotTypes.find(type);
        try {
            return (Record) (hot == null ? COLD : hot).getter().invokeExact(context, entity, type);
        } catch (Throwable e) {
            throw Unchecked.<RuntimeException>rethrow(e);
        }
    }

    static void set(AccessContext context, long entity, Record value) {
        HotTypes.Entry hot = HotTypes.find(value.getClass());
        try {
            (hot == null ? COLD : hot).setter().invokeExact(context, entity, value);
        } catch (Throwable e) {
            throw Unchecked.<RuntimeException>rethrow(e);
        }
    }

    static Record getCold(AccessContext context, long entity, Class<?> type) {
        ComponentAccess access =
                context.access(context.parts().store().components().of(type));
        int location = access.locate(entity, "get");
        return access.countUseByValue(access.reader(location)).get(access.row(location));
    }

    static void setCold(AccessContext context, long entity, Record value) {
        ComponentAccess access =
                context.access(context.parts().store().components().of(value.getClass()));
        int location = access.locate(entity, "set");
        access.countUseByValue(access.writer(location)).set(access.row(location), value);
    }

    private static MethodHandle find(String name, MethodType type) {
        try {
            return MethodHandles.lookup().findStatic(ByValue.class, name, type);
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("ByValue has no " + name, impossible);
        }
    }
}
