package khora.api.generated;

import java.util.List;
import khora.api.ecs.Storage;
import khora.api.layout.Layout;
import khora.api.layout.Placement;

/**
 * A component's identity, free of any Java class: data can outlive the class loader that defined its record.
 *
 * @param name the stable name
 * @param domain the domain whose epoch it bumps
 * @param storage how its values are kept
 * @param placement where they lie
 * @param layout its pinned layout, or {@code AUTO}
 * @param fields its flattened fields
 */
public record Schema(
        String name, String domain, Storage storage, Placement placement, Layout layout, List<Field> fields) {
    /** Copies the list, and makes a transient component sparse. */
    public Schema {
        fields = List.copyOf(fields);
        placement = storage == Storage.TRANSIENT ? Placement.SPARSE : placement;
    }

    /** Creates a schema with the default placement, as columns that Khora 0.1 generated do. */
    public Schema(String name, String domain, Storage storage, Layout layout, List<Field> fields) {
        this(name, domain, storage, Placement.TABLE, layout, fields);
    }

    /** Returns the name without its package, for messages. */
    public String shortName() {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    /** Returns the position of the field with this name, or -1. */
    public int indexOf(String fieldName) {
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).name().equals(fieldName)) {
                return i;
            }
        }
        return -1;
    }
}
