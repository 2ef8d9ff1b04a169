package khora.api.generated;

import java.util.List;

/**
 * One stored field of a component.
 *
 * @param name its path through nested records, such as {@code velocity.x}
 * @param kind what it holds
 * @param hot whether it keeps its own array in the split layout
 * @param objectType the class name of an object field's declared type, otherwise empty
 * @param constants the names of an enum field's constants, otherwise empty
 */
public record Field(String name, FieldKind kind, boolean hot, String objectType, List<String> constants) {
    /** Copies the list. */
    public Field {
        constants = List.copyOf(constants);
    }

    /** Returns the names of an enum's constants. */
    public static List<String> namesOf(Enum<?>[] constants) {
        return List.of(constants).stream().map(Enum::name).toList();
    }
}
