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
import khora.api.spi.LayoutSpec;
import org.jspecify.annotations.Nullable;

/**
 * Says which array holds each field of a schema, and at what stride and offset. A field that stands alone has an array
 * of stride 1; the others are interleaved in one array for each element type. The elements of an {@link InlineArray}
 * are interleaved in an array of their own in every layout, and its length is placed like any other field. Immutable.
 *
 * <p>A set of fields in a {@code long} has a bit for each of the {@linkplain InlineArray#declaredFields declared fields},
 * of which there are at most 64.
 */
public final class ArrayLayout {
    private final Schema schema;
    private final Layout layout;
    private final long hot;
    private final int[] arrayOfField;
    private final int[] offsetOfField;
    private final List<Class<?>> elementTypes = new ArrayList<>();

    /** By the position of its length field. */
    private final @Nullable InlineArray[] inlineArrays;

    private final boolean hasInlineArrays;

    /** By element type, the array in which the fields that do not stand alone are interleaved. */
    final Map<Class<?>, Integer> sharedArrays = new HashMap<>();

    final int[] strides;

    /** One zeroed row for each array, which is copied to clear a row. */
    final Object[] blankRow;

    final int[] objectArrays;

    /** The positions of the fields whose objects are {@linkplain khora.api.ecs.Copied copied}. */
    final int[] copiedFields;

    public ArrayLayout(Schema schema, Layout layout) {
        this(schema, layout, 0);
    }

    /**
     * Creates a layout. In a split, the fields annotated as hot stand alone; without any, those whose bits are set in
     * {@code foundHot}; and without those, the first.
     */
    public ArrayLayout(Schema schema, Layout layout, long foundHot) {
        this.schema = schema;
        this.layout = layout;
        this.hot = layout == Layout.SPLIT ? hotAmong(schema, foundHot) : 0;
        List<Field> fields = schema.fields();
        arrayOfField = new int[fields.size()];
        offsetOfField = new int[fields.size()];
        int[] widths = new int[fields.size()];
        inlineArrays = new InlineArray[fields.size()];
        for (int field = 0, declared = 0; field < fields.size(); field++, declared++) {
            Class<?> type = fields.get(field).kind().elementType();
            boolean alone = layout == Layout.FIELDS || (hot >>> declared & 1) != 0;
            int array = alone ? addArray(type) : sharedArrays.computeIfAbsent(type, this::addArray);
            arrayOfField[field] = array;
            offsetOfField[field] = widths[array]++;
            InlineArray inline = InlineArray.at(fields, field);
            if (inline != null) {
                inlineArrays[field] = inline;
                int elements =
                        addArray(fields.get(inline.elementField(0)).kind().elementType());
                for (int index = 0; index < inline.capacity(); index++) {
                    arrayOfField[++field] = elements;
                    offsetOfField[field] = widths[elements]++;
                }
            }
        }
        hasInlineArrays = IntStream.range(0, fields.size()).anyMatch(field -> inlineArrays[field] != null);
        copiedFields = IntStream.range(0, fields.size())
                .filter(field -> fields.get(field).kind() == FieldKind.OBJECT
                        && fields.get(field).isCopied())
                .toArray();
        strides = IntStream.of(widths).limit(elementTypes.size()).toArray();
        blankRow = allocate(1);
        objectArrays = IntStream.range(0, strides.length)
                .filter(array -> elementTypes.get(array) == Object.class)
                .toArray();
    }

    /** Lays a schema out as an arrangement says. Hot fields that the schema does not have are ignored. */
    public static ArrayLayout of(Schema schema, LayoutSpec arrangement) {
        return new ArrayLayout(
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
        List<Field> fields = InlineArray.declaredFields(schema);
        for (int field = 0; field < fields.size(); field++) {
            bits |= test.test(fields.get(field)) ? 1L << field : 0;
        }
        return bits;
    }

    /** Returns the names of the fields whose bits are set. */
    public static List<String> namesOf(Schema schema, long bits) {
        List<String> names = new ArrayList<>();
        List<Field> fields = InlineArray.declaredFields(schema);
        for (int field = 0; field < fields.size(); field++) {
            if ((bits >>> field & 1) != 0) {
                names.add(fields.get(field).name());
            }
        }
        return List.copyOf(names);
    }

    public LayoutSpec arrangement() {
        return new LayoutSpec(layout, namesOf(schema, hot));
    }

    /** Says whether another layout of the same schema puts every field in the same place. */
    public boolean isArrangedLike(ArrayLayout other) {
        return layout == other.layout && hot == other.hot;
    }

    private int addArray(Class<?> elementType) {
        elementTypes.add(elementType);
        return elementTypes.size() - 1;
    }

    /** Returns how many bytes a field of this kind takes, in memory and in a save. */
    public static int bytes(FieldKind kind) {
        return FieldArrays.bytes(kind.elementType());
    }

    public Schema schema() {
        return schema;
    }

    public Layout layout() {
        return layout;
    }

    public int arrayCount() {
        return strides.length;
    }

    /** Says whether each field is a primitive with an array of its own. */
    boolean isPlain() {
        return strides.length == arrayOfField.length && objectArrays.length == 0;
    }

    public boolean hasObjects() {
        return objectArrays.length > 0;
    }

    public boolean hasCopiedFields() {
        return copiedFields.length > 0;
    }

    boolean hasInlineArrays() {
        return hasInlineArrays;
    }

    /** Returns the inline array whose length a field holds, or null. */
    public @Nullable InlineArray inlineArrayAt(int field) {
        return inlineArrays[field];
    }

    public int bytesPerRow() {
        int bytes = 0;
        for (int array = 0; array < strides.length; array++) {
            bytes += strides[array] * FieldArrays.bytes(elementTypes.get(array));
        }
        return bytes;
    }

    int array(int field) {
        return arrayOfField[field];
    }

    int stride(int field) {
        return strides[arrayOfField[field]];
    }

    int index(int field, int row) {
        return row * stride(field) + offsetOfField[field];
    }

    int placement(int field) {
        return Fold.placement(stride(field), offsetOfField[field]);
    }

    int[] placements() {
        return IntStream.range(0, arrayOfField.length).map(this::placement).toArray();
    }

    Object[] allocate(int rows) {
        return allocateInto(new Object[strides.length], rows);
    }

    /**
     * Allocates the arrays of several columns with no other object between them, so that they usually all share an
     * alignment, and not only those of one column. {@code simple_iter} is 1.25 times slower when they do not.
     */
    static Object[][] allocateTogether(ArrayLayout[] layouts, int rows) {
        Object[][] columns = new Object[layouts.length][];
        for (int i = 0; i < layouts.length; i++) {
            columns[i] = new Object[layouts[i].arrayCount()];
        }
        for (int i = 0; i < layouts.length; i++) {
            layouts[i].allocateInto(columns[i], rows);
        }
        return columns;
    }

    /** Allocates those of the arrays that are still null. */
    Object[] allocateInto(Object[] arrays, int rows) {
        for (int array = 0; array < arrays.length; array++) {
            if (arrays[array] == null) {
                arrays[array] = FieldArrays.create(elementTypes.get(array), rows * strides[array]);
            }
        }
        return arrays;
    }
}
