package khora.ecs.save;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import khora.api.ecs.Entity;
import khora.api.generated.Field;
import khora.api.generated.Schema;
import khora.ecs.storage.ArrayLayout;
import khora.ecs.storage.ChangeWatcher;
import khora.ecs.storage.CodecRegistry;
import khora.ecs.storage.Component;
import khora.ecs.storage.EntityStore;

/**
 * A component type as a save describes it. Immutable, so the thread that writes a save can use it.
 *
 * @param isSparse whether its entities' values lie in the sparse section, and not in the tables
 * @param watchers the names of the change filters whose pending rows are saved with the values
 * @param resetsObjects whether an object without a codec is written as null
 */
public record SavedType(ArrayLayout layout, boolean isSparse, List<String> watchers, boolean resetsObjects) {
    /** The words for the placements. */
    static final String IN_TABLE = "table";

    static final String SPARSE = "sparse";

    public static SavedType of(Component component) {
        return new SavedType(
                component.arrayLayout(),
                component.isSparse(),
                Stream.of(component.changes().watchers())
                        .map(ChangeWatcher::name)
                        .toList(),
                component.resetsObjects());
    }

    public Schema schema() {
        return layout.schema();
    }

    public String name() {
        return schema().name();
    }

    /** Returns the world's component of this name, which must exist. */
    public Component in(EntityStore store) {
        return requireNonNull(store.components().named(name()));
    }

    /** Throws if the world has a record of this name that cannot take values which were saved as links, or as components. */
    public void requireFit(EntityStore store, boolean links) throws IOException {
        Component known = store.components().named(name());
        if (known != null) {
            known.requireFitFor(links);
        }
    }

    /** Says whether an object in one of its fields is saved as null. */
    public boolean drops(Field field, Object value, CodecRegistry codecs) {
        return resetsObjects && !codecs.canEncode(field.objectType(), value);
    }

    /** Encodes an object in one of its fields, or throws an error that names the field. */
    public byte[] encode(Field field, Object value, CodecRegistry codecs) throws IOException {
        try {
            return codecs.encode(field.objectType(), value);
        } catch (IOException e) {
            throw new IOException(
                    schema().shortName() + "." + field.name() + " holds an object, and " + e.getMessage(), e);
        }
    }

    /** Throws if a field cannot hold these bits. */
    static void requireValid(Field field, long bits) throws InconsistentState {
        boolean valid = switch (field.kind()) {
            case ENUM -> bits >= 0 && bits < field.constants().size();
            case ENTITY -> !Entity.isProvisional(bits);
            default -> true;
        };
        InconsistentState.require(valid, "a field holds an impossible value");
    }
}
