package khora.api.generated;

/** What a stored field holds. */
public enum FieldKind {
    BOOLEAN(boolean.class),
    BYTE(byte.class),
    SHORT(short.class),
    CHAR(char.class),
    INT(int.class),
    LONG(long.class),
    FLOAT(float.class),
    DOUBLE(double.class),
    /** The index of a constant in {@link Field#constants()}. */
    ENUM(int.class),
    /** An entity's id. */
    ENTITY(long.class),
    /** A reference, possibly null. */
    OBJECT(Object.class);

    private final Class<?> elementType;

    FieldKind(Class<?> elementType) {
        this.elementType = elementType;
    }

    /** Returns the element type of the array that stores such fields. */
    public Class<?> elementType() {
        return elementType;
    }
}
