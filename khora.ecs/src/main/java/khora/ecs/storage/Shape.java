package khora.ecs.storage;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import khora.api.generated.Field;
import khora.api.generated.FieldKind;
import khora.api.generated.Fold;
import khora.api.generated.Schema;
import khora.api.layout.Layout;
import khora.api.spi.Arrangement;

/**
 * A schema laid out in strips. A field that stands alone has a strip of stride 1; the others share one strip per
 * element type. Immutable.
 */
public final class Shape {
    private final Schema schema;
    private final Layout layout;
    private final long hot;
    private final int[] stripOfField;
    private final int[] offsetOfField;
    private final List<Class<?>> elementTypes = new ArrayList<>();

    final int[] strides;

    /** One zeroed row per strip, to clear rows from. */
    final Object[] blankRow;

    final int[] objectStrips;

    public Shape(Schema schema, Layout layout) {
        this(schema, layout, 0);
    }

    /** Takes a bit for each field that was found hot, or 0. Fields that are marked as hot win over those. */
    public Shape(Schema schema, Layout layout, long foundHot) {
        this.schema = schema;
        this.layout = layout;
        this.hot = layout == Layout.SPLIT ? hotAmong(schema, foundHot) : 0;
        List<Field> fields = schema.fields();
        stripOfField = new int[fields.size()];
        offsetOfField = new int[fields.size()];
        int[] widths = new int[fields.size()];
        Map<Class<?>, Integer> sharedStrips = new HashMap<>();
        for (int field = 0; field < fields.size(); field++) {
            Class<?> type = fields.get(field).kind().elementType();
            boolean alone = layout == Layout.FIELDS || (hot >>> field & 1) != 0;
            int strip = alone ? addStrip(type) : sharedStrips.computeIfAbsent(type, this::addStrip);
            stripOfField[field] = strip;
            offsetOfField[field] = widths[strip]++;
        }
        strides = IntStream.of(widths).limit(elementTypes.size()).toArray();
        blankRow = allocate(1);
        objectStrips = IntStream.range(0, strides.length)
                .filter(strip -> elementTypes.get(strip) == Object.class)
                .toArray();
    }

    /** Lays a schema out as arranged. Hot fields that it does not have are passed over. */
    public static Shape of(Schema schema, Arrangement arrangement) {
        return new Shape(
                schema,
                arrangement.layout(),
                bitsOf(schema, field -> arrangement.hotFields().contains(field.name())));
    }

    private static long hotAmong(Schema schema, long found) {
        long marked = bitsOf(schema, Field::hot);
        return marked != 0 ? marked : found != 0 ? found : 1;
    }

    /** Returns a bit for each field that passes a test. */
    public static long bitsOf(Schema schema, Predicate<Field> test) {
        long bits = 0;
        for (int field = 0; field < schema.fields().size(); field++) {
            bits |= test.test(schema.fields().get(field)) ? 1L << field : 0;
        }
        return bits;
    }

    /** Returns the names of the fields whose bits are set. */
    public static List<String> namesOf(Schema schema, long bits) {
        List<String> names = new ArrayList<>();
        for (int field = 0; field < schema.fields().size(); field++) {
            if ((bits >>> field & 1) != 0) {
                names.add(schema.fields().get(field).name());
            }
        }
        return List.copyOf(names);
    }

    public Arrangement arrangement() {
        return new Arrangement(layout, namesOf(schema, hot));
    }

    /** Says whether another shape of the same schema puts every field in the same place. */
    public boolean isArrangedLike(Shape other) {
        return layout == other.layout && hot == other.hot;
    }

    private int addStrip(Class<?> elementType) {
        elementTypes.add(elementType);
        return elementTypes.size() - 1;
    }

    /** Returns how many bytes a field of this kind takes, in memory and in a save. */
    public static int bytes(FieldKind kind) {
        return Strips.bytes(kind.elementType());
    }

    public Schema schema() {
        return schema;
    }

    public Layout layout() {
        return layout;
    }

    public int stripCount() {
        return strides.length;
    }

    /** Says whether each field is a primitive with a strip of its own. */
    boolean isPlain() {
        return strides.length == stripOfField.length && objectStrips.length == 0;
    }

    public int bytesPerRow() {
        int bytes = 0;
        for (int strip = 0; strip < strides.length; strip++) {
            bytes += strides[strip] * Strips.bytes(elementTypes.get(strip));
        }
        return bytes;
    }

    int strip(int field) {
        return stripOfField[field];
    }

    int stride(int field) {
        return strides[stripOfField[field]];
    }

    int index(int field, int row) {
        return row * stride(field) + offsetOfField[field];
    }

    int placement(int field) {
        return Fold.placement(stride(field), offsetOfField[field]);
    }

    int[] placements() {
        return IntStream.range(0, stripOfField.length).map(this::placement).toArray();
    }

    Object[] allocate(int rows) {
        Object[] strips = new Object[strides.length];
        for (int strip = 0; strip < strips.length; strip++) {
            strips[strip] = Strips.create(elementTypes.get(strip), rows * strides[strip]);
        }
        return strips;
    }
}
