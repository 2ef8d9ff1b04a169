package khora.ecs.storage;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import khora.api.ecs.Layout;
import khora.api.generated.Field;
import khora.api.generated.FieldKind;
import khora.api.generated.Fold;
import khora.api.generated.Schema;

/**
 * A schema laid out in strips. A field that stands alone has a strip of stride 1; the others share one strip per
 * element type. Immutable.
 */
public final class Shape {
    private final Schema schema;
    private final Layout layout;
    private final int[] stripOfField;
    private final int[] offsetOfField;
    private final List<Class<?>> elementTypes = new ArrayList<>();

    final int[] strides;

    /** One zeroed row per strip, to clear rows from. */
    final Object[] blankRow;

    final int[] objectStrips;

    public Shape(Schema schema, Layout layout) {
        this.schema = schema;
        this.layout = layout;
        List<Field> fields = schema.fields();
        stripOfField = new int[fields.size()];
        offsetOfField = new int[fields.size()];
        int[] widths = new int[fields.size()];
        boolean anyHot = fields.stream().anyMatch(Field::hot);
        Map<Class<?>, Integer> sharedStrips = new HashMap<>();
        for (int field = 0; field < fields.size(); field++) {
            Class<?> type = fields.get(field).kind().elementType();
            boolean hot = anyHot ? fields.get(field).hot() : field == 0;
            boolean alone = layout == Layout.FIELDS || (layout == Layout.SPLIT && hot);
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
