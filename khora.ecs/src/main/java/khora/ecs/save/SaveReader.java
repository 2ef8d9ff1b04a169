package khora.ecs.save;

import static khora.ecs.save.InconsistentState.require;

import java.io.IOException;
import java.nio.channels.ReadableByteChannel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import khora.api.ecs.Capacity;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Storage;
import khora.api.generated.Field;
import khora.api.generated.FieldKind;
import khora.api.generated.Schema;
import khora.api.layout.Layout;
import khora.api.layout.Placement;
import khora.ecs.storage.ArrayLayout;
import khora.ecs.storage.CodecRegistry;
import khora.ecs.storage.ColumnData;
import khora.ecs.storage.ComponentRegistry;
import khora.ecs.storage.InlineArray;
import khora.ecs.storage.RowBitSet;

/**
 * Decodes what {@link SaveWriter} wrote, in either format. It checks every rule that a world relies on, since a
 * checksum is easy to forge.
 */
public final class SaveReader extends SaveInput {
    private static final int MAX_TYPES = ComponentRegistry.MAX_TYPES + 1;

    private final boolean formatOne;
    private final List<SavedType> types = new ArrayList<>();
    private final Set<String> typeNames = new HashSet<>();
    private final List<CodecRegistry.Encoded> objects = new ArrayList<>();
    private final EntityValidator entities = new EntityValidator();
    private final PageDemand pages = new PageDemand();

    /** Receives one block of a sequence. */
    public interface BlockReader {
        void read(int[] numbers, int count) throws IOException;
    }

    SaveReader(ReadableByteChannel channel, long length, int version) {
        super(channel, length);
        this.formatOne = version == 1;
    }

    /** Says whether the save is of format 1, whose sections have no names and whose types come in one list. */
    public boolean isFormatOne() {
        return formatOne;
    }

    public EntityValidator entities() {
        return entities;
    }

    public PageDemand pages() {
        return pages;
    }

    /** Returns the types that have been described so far. */
    public List<SavedType> types() {
        return types;
    }

    /** Reads the list of types of format 1. */
    public void typeList() throws IOException {
        list(MAX_TYPES, this::describedType);
    }

    /** Reads a type's number, and in format 2 its description if this is its first mention. */
    public SavedType type() throws IOException {
        int number = index(formatOne ? types.size() : Math.min(MAX_TYPES, types.size() + 1));
        return number < types.size() ? types.get(number) : describedType();
    }

    private SavedType describedType() throws IOException {
        String name = text();
        String domain = text();
        String placement = formatOne ? SavedType.IN_TABLE : text();
        boolean sparse = placement.equals(SavedType.SPARSE);
        if (!sparse && !placement.equals(SavedType.IN_TABLE)) {
            throw unknown("a component with the placement \"" + placement + "\"");
        }
        List<Field> fields = list(ComponentData.MAX_FIELDS * (1 + Capacity.MAX), () -> {
            Field field =
                    new Field(text(), constant(FieldKind.class), false, text(), list(Short.MAX_VALUE, this::text));
            require(field.constants().isEmpty() != (field.kind() == FieldKind.ENUM), "an enum has no constants");
            return field;
        });
        require(fields.stream().map(Field::name).distinct().count() == fields.size(), "a field is described twice");
        require(typeNames.add(name), "a component is described twice");
        Schema schema = new Schema(
                name, domain, Storage.SINGLE, sparse ? Placement.SPARSE : Placement.TABLE, Layout.AUTO, fields);
        require(
                InlineArray.declaredFields(schema).size() <= ComponentData.MAX_FIELDS,
                "a component has too many fields");
        types.add(new SavedType(
                new ArrayLayout(schema, Layout.FIELDS), sparse, list(Short.MAX_VALUE, this::text), false));
        return types.getLast();
    }

    /** Reads the blocks of a sequence whose count has been read. In format 1 it is a plain list. */
    public void sequence(int count, BlockReader reader) throws IOException {
        int[] block = new int[Math.min(count, SaveWriter.SEQUENCE_BLOCK)];
        for (int left = count; left > 0; left -= block.length) {
            int size = Math.min(left, block.length);
            boolean even = !formatOne && flag();
            for (int i = 0; i < size; i++) {
                block[i] = even && i >= 2 ? 2 * block[i - 1] - block[i - 2] : integer();
            }
            reader.read(block, size);
        }
    }

    public SavedColumn values(SavedType type, int rows) throws IOException {
        requireBytes((long) rows * type.layout().bytesPerRow());
        ColumnData values = new ColumnData(type.layout(), rows);
        List<Field> fields = type.schema().fields();
        for (int position = 0; position < fields.size(); position++) {
            Field field = fields.get(position);
            int bytes = ArrayLayout.bytes(field.kind());
            for (int row = 0; row < rows; row++) {
                long bits = bits(bytes);
                if (field.kind() == FieldKind.OBJECT) {
                    values.setObject(position, row, bits == SaveWriter.NULL_OBJECT ? null : object(bits));
                } else {
                    SavedType.requireValid(field, bits);
                    values.setBits(position, row, bits);
                }
            }
        }
        return new SavedColumn(type, rows, values);
    }

    private CodecRegistry.Encoded object(long number) throws IOException {
        require(number >= 0 && number <= objects.size(), "an object is missing");
        if (number == objects.size()) {
            objects.add(new CodecRegistry.Encoded(bytes()));
        }
        return objects.get((int) number);
    }

    public RowBitSet rowBits(int rows) throws IOException {
        RowBitSet set = new RowBitSet(rows);
        for (int first = 0; first < rows; first += Byte.SIZE) {
            long bits = bits(1);
            for (int bit = 0; bit < Math.min(Byte.SIZE, rows - first); bit++) {
                set.set(first + bit, (bits >>> bit & 1) != 0);
            }
        }
        return set;
    }
}
