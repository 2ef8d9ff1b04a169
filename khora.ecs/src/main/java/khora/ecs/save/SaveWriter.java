package khora.ecs.save;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;
import khora.api.generated.Field;
import khora.api.generated.FieldKind;
import khora.ecs.storage.ArrayLayout;
import khora.ecs.storage.CodecRegistry;
import khora.ecs.storage.ColumnData;
import khora.ecs.storage.Component;
import khora.ecs.storage.EntityIndex;
import khora.ecs.storage.FreeList;
import khora.ecs.storage.RowBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Encodes the component types, values and objects that the sections of a save are made of. It reads nothing from a
 * world, so any thread can run it. The bytes do not depend on layout or packing.
 */
public final class SaveWriter extends SaveOutput {
    static final int NULL_OBJECT = -1;

    /** The numbers in one block of a sequence. */
    static final int SEQUENCE_BLOCK = EntityIndex.CHUNK_SIZE;

    private final Map<Component, SavedType> types;
    private final CodecRegistry codecs;
    private final Map<Component, Integer> typeNumbers = new HashMap<>();
    private final ObjectNumbers objects = new ObjectNumbers();
    private final EntityValidator entities = new EntityValidator();

    SaveWriter(WritableByteChannel channel, Map<Component, SavedType> types, CodecRegistry codecs) {
        super(channel);
        this.types = types;
        this.codecs = codecs;
    }

    public EntityValidator entities() {
        return entities;
    }

    /** Returns a component's type as it was when the state was captured. */
    public SavedType typeOf(Component component) {
        return requireNonNull(types.get(component));
    }

    /** Writes a type's number, and after its first mention its description. */
    public void type(Component component) throws IOException {
        Integer known = typeNumbers.putIfAbsent(component, typeNumbers.size());
        integer(known != null ? known : typeNumbers.size() - 1);
        if (known == null) {
            SavedType type = typeOf(component);
            text(type.name());
            text(type.schema().domain());
            text(type.isSparse() ? SavedType.SPARSE : SavedType.IN_TABLE);
            list(type.schema().fields(), field -> {
                text(field.name());
                text(field.kind().name());
                text(field.objectType());
                list(field.constants(), this::text);
            });
            list(type.watchers(), this::text);
        }
    }

    /** Writes so many numbers in blocks. Of a block whose numbers are evenly spaced, only the first two are needed. */
    public void sequence(int count, IntStream numbers) throws IOException {
        integer(count);
        PrimitiveIterator.OfInt next = numbers.iterator();
        int[] block = new int[Math.min(count, SEQUENCE_BLOCK)];
        for (int left = count; left > 0; left -= SEQUENCE_BLOCK) {
            int size = Math.min(left, SEQUENCE_BLOCK);
            for (int i = 0; i < size; i++) {
                block[i] = next.nextInt();
            }
            boolean even = size > 2 && FreeList.isEvenlySpaced(block, 0, size);
            flag(even);
            for (int i = 0; i < (even ? 2 : size); i++) {
                integer(block[i]);
            }
        }
    }

    /** Writes the first field of some rows, then the second, and so on. */
    public void values(Component component, ColumnData values, int start, int end) throws IOException {
        SavedType type = typeOf(component);
        List<Field> fields = type.schema().fields();
        for (int position = 0; position < fields.size(); position++) {
            Field field = fields.get(position);
            int bytes = ArrayLayout.bytes(field.kind());
            for (int row = start; row < end; row++) {
                if (field.kind() == FieldKind.OBJECT) {
                    object(type, field, values.object(position, row));
                } else {
                    long bits = values.bits(position, row);
                    SavedType.requireValid(field, bits);
                    bits(bits, bytes);
                }
            }
        }
    }

    /** Writes an object's number, and after its first mention its bytes. */
    private void object(SavedType type, Field field, @Nullable Object value) throws IOException {
        if (value == null || type.drops(field, value, codecs)) {
            integer(NULL_OBJECT);
            return;
        }
        int unseen = objects.count();
        int number = objects.numberOf(value, field.objectType());
        integer(number);
        if (number != unseen) {
            return;
        }
        if (value instanceof String text && codecs.isBuiltIn(field.objectType())) {
            string(text);
        } else {
            bytes(type.encode(field, value, codecs));
        }
    }

    /** Writes what the built-in codec would, which is big-endian, without making garbage. */
    private void string(String text) throws IOException {
        integer(Integer.BYTES + Character.BYTES * text.length());
        integer(Integer.reverseBytes(text.length()));
        for (int i = 0; i < text.length(); i++) {
            bits(Character.reverseBytes(text.charAt(i)), Character.BYTES);
        }
    }

    public void rowBits(RowBitSet set, int rows) throws IOException {
        for (int first = 0; first < rows; first += Byte.SIZE) {
            int word = first / Long.SIZE;
            bits((set.word(word) & RowBitSet.span(word, 0, rows)) >>> (first % Long.SIZE), 1);
        }
    }
}
