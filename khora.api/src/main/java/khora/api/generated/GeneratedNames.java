package khora.api.generated;

import java.util.List;
import java.util.stream.Stream;

/**
 * The names that the annotation processor gives to generated code. Whatever looks for that code asks here. Jars that
 * were compiled with earlier releases have these names in them, so they cannot change.
 *
 * <p>It is public only for Khora's own modules, and may change in any release.
 *
 */
public final class GeneratedNames {
    /** The static field of a column that holds its {@link khora.api.ecs.ComponentType}. */
    public static final String TYPE_FIELD = "TYPE";

    private static final String COLUMN_SUFFIX = "Column";

    private GeneratedNames() {}

    /** Returns the simple name of the column of a record with this simple name. */
    public static String columnOf(String recordName) {
        return recordName + COLUMN_SUFFIX;
    }

    /** Returns the binary name of a record's column, which is a top-level class in the record's package. */
    public static String columnOf(String packageName, String recordName) {
        return packageName.isEmpty() ? columnOf(recordName) : packageName + "." + columnOf(recordName);
    }

    /** Says whether a class of this name could be a generated column. */
    public static boolean isColumn(String className) {
        return className.endsWith(COLUMN_SUFFIX);
    }

    /** Returns the name of a field's getter and setter: {@code velocityX} for the path {@code velocity.x}. */
    public static String accessorOf(String fieldPath) {
        StringBuilder name = new StringBuilder();
        for (String part : fieldPath.split("\\.", -1)) {
            name.append(name.isEmpty() ? part : Character.toUpperCase(part.charAt(0)) + part.substring(1));
        }
        return name.toString();
    }

    /** Returns the name of the method that hands out a field's whole array. */
    public static String arrayAccessorOf(String fieldPath) {
        return accessorOf(fieldPath) + "Array";
    }

    /** Returns the name of the stored field that holds an inline array's length. No record's field can have it. */
    public static String lengthFieldOf(String arrayPath) {
        return arrayPath + "[].length";
    }

    /** Returns the name of the stored field that holds one element of an inline array. */
    public static String elementFieldOf(String arrayPath, int index) {
        return arrayPath + "[" + index + "]";
    }

    /** Returns the names of the column's methods for an inline array. */
    public static List<String> inlineAccessorsOf(String arrayPath) {
        return Stream.of("Length", "At", "IndexOf", "Add", "RemoveAt", "Clear")
                .map(accessorOf(arrayPath)::concat)
                .toList();
    }
}
