package khora.api.generated;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * One stored field of a component. An inline array is stored as several: its length, then each of its elements.
 *
 * @param name its path through nested records, such as {@code velocity.x}
 * @param kind what it holds
 * @param hot whether it keeps its own array in the split layout
 * @param objectType the class name of an object field's declared type, after {@link #COPIED} if it is; otherwise empty
 * @param constants the names of an enum field's constants, otherwise empty
 */
public record Field(String name, FieldKind kind, boolean hot, String objectType, List<String> constants) {
    /**
     * Begins the object type of a {@link khora.api.ecs.Copied} field. As part of the type it goes into saves, so such a
     * field is hashed alike with and without its record class.
     */
    public static final String COPIED = "copied ";

    /** Copies the list. */
    public Field {
        constants = List.copyOf(constants);
    }

    /** Says whether each row owns its object. */
    public boolean isCopied() {
        return objectType.startsWith(COPIED);
    }

    /** Returns the names of an enum's constants. */
    public static List<String> namesOf(Enum<?>[] constants) {
        return List.of(constants).stream().map(Enum::name).toList();
    }

    /** Returns the stored fields for those that a record declares, given the capacity of each inline array by its name. */
    public static List<Field> withElements(List<Field> declared, Map<String, Integer> capacities) {
        List<Field> stored = new ArrayList<>();
        for (Field field : declared) {
            int capacity = capacities.getOrDefault(field.name, 0);
            stored.add(capacity == 0 ? field : field.part(GeneratedNames.lengthFieldOf(field.name), FieldKind.INT));
            for (int index = 0; index < capacity; index++) {
                stored.add(field.part(GeneratedNames.elementFieldOf(field.name, index), field.kind));
            }
        }
        return stored;
    }

    private Field part(String partName, FieldKind partKind) {
        return new Field(partName, partKind, hot, "", List.of());
    }
}
