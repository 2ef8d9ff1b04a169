package khora.ecs.save;

import static khora.ecs.save.Input.require;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Entity;
import khora.api.ecs.EventReader;
import khora.api.ecs.Storage;
import khora.api.generated.Field;
import khora.api.generated.FieldKind;
import khora.api.generated.Schema;
import khora.api.layout.Layout;
import khora.ecs.entity.Hierarchy;
import khora.ecs.storage.Codecs;
import khora.ecs.storage.Components;
import khora.ecs.storage.Directory;
import khora.ecs.storage.Page;
import khora.ecs.storage.RowSet;
import khora.ecs.storage.Shape;
import khora.ecs.storage.Values;

/** Reads what {@link SaveWriter} wrote, and checks every rule that a world relies on: a checksum is easy to forge. */
final class SaveReader {
    private final Input in;
    private final Directory ids = new Directory(Integer.MAX_VALUE);
    private final List<Codecs.Encoded> objects = new ArrayList<>();
    private final BitSet free = new BitSet();
    private final BitSet alive = new BitSet();
    private List<Saved.Type> types = List.of();

    SaveReader(Input in) {
        this.in = in;
    }

    Saved read() throws IOException {
        long step = in.bits(Long.BYTES);
        types = readAll(Components.MAX_TYPES + 1, this::readType);
        requireDistinct(types, Saved.Type::name, "a component is described twice");
        readIds();
        List<Saved.Table> tables = readAll(Integer.MAX_VALUE, this::readTable);
        for (int index = 0; index < ids.indices(); index++) {
            boolean retired = ids.idAt(index) >>> Integer.SIZE == 0;
            require(retired != (free.get(index) || alive.get(index)), "an entity is neither alive nor free");
        }
        ids.setAlive(alive.cardinality());
        Hierarchy hierarchy = readHierarchy();
        List<Saved.Column> singletons = readAll(types.size(), () -> readValues(readTypeNumber(), 1, Map.of()));
        List<Saved.Log> logs = readAll(types.size(), this::readLog);
        require(in.isAtEnd(), "data follows its end");
        return new Saved(step, types, ids, tables, hierarchy, singletons, logs);
    }

    private interface Item<T> {
        T read() throws IOException;
    }

    private <T> List<T> readAll(int most, Item<T> item) throws IOException {
        int count = in.count(Integer.BYTES);
        require(count <= most, "a list is too long");
        List<T> items = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            items.add(item.read());
        }
        return items;
    }

    private static <T> void requireDistinct(List<T> items, Function<T, String> name, String problem)
            throws IOException {
        require(items.stream().map(name).distinct().count() == items.size(), problem);
    }

    private Saved.Type readType() throws IOException {
        String name = in.text();
        String domain = in.text();
        List<Field> fields = readAll(ComponentData.MAX_FIELDS, () -> {
            Field field = new Field(
                    in.text(), in.constant(FieldKind.class), false, in.text(), readAll(Short.MAX_VALUE, in::text));
            require(field.constants().isEmpty() != (field.kind() == FieldKind.ENUM), "an enum has no constants");
            return field;
        });
        requireDistinct(fields, Field::name, "a field is described twice");
        Schema schema = new Schema(name, domain, Storage.SINGLE, Layout.AUTO, fields);
        return new Saved.Type(new Shape(schema, Layout.FIELDS), readAll(Short.MAX_VALUE, in::text));
    }

    private Saved.Type readTypeNumber() throws IOException {
        return types.get(in.index(types.size()));
    }

    private void readIds() throws IOException {
        for (int left = in.count(Integer.BYTES); left > 0; left--) {
            ids.appendIndex(in.integer());
        }
        for (int left = in.count(Integer.BYTES); left > 0; left--) {
            ids.pushFree(readUnusedIndex(free));
        }
    }

    private int readUnusedIndex(BitSet use) throws IOException {
        int index = in.index(ids.indices());
        require(!free.get(index) && !alive.get(index), "an entity is there twice");
        use.set(index);
        return index;
    }

    private Saved.Table readTable() throws IOException {
        List<Saved.Type> members = readAll(types.size(), this::readTypeNumber);
        requireDistinct(members, Saved.Type::name, "an archetype has a component twice");
        return new Saved.Table(members, readAll(Integer.MAX_VALUE, () -> readRun(members)));
    }

    private Saved.Run readRun(List<Saved.Type> members) throws IOException {
        int[] indices = new int[in.count(Integer.BYTES)];
        require(indices.length > 0 && indices.length <= Page.MAX_ROWS, "a page has an impossible size");
        for (int row = 0; row < indices.length; row++) {
            indices[row] = readUnusedIndex(alive);
        }
        List<Saved.Column> columns = new ArrayList<>();
        for (Saved.Type type : members) {
            // A plain tag has no bytes in the file, so it must cost no memory either.
            if (!type.shape().schema().fields().isEmpty() || !type.watchers().isEmpty()) {
                Saved.Column column = readValues(type, indices.length, new HashMap<>());
                for (String watcher : type.watchers()) {
                    column.pendingByWatcher.put(watcher, readRowSet(indices.length));
                }
                columns.add(column);
            }
        }
        return new Saved.Run(indices, columns);
    }

    private RowSet readRowSet(int rows) throws IOException {
        RowSet set = new RowSet(rows);
        for (int first = 0; first < rows; first += Byte.SIZE) {
            long bits = in.bits(1);
            for (int bit = 0; bit < Math.min(Byte.SIZE, rows - first); bit++) {
                set.set(first + bit, (bits >>> bit & 1) != 0);
            }
        }
        return set;
    }

    private Hierarchy readHierarchy() throws IOException {
        Hierarchy hierarchy = new Hierarchy();
        int links = in.count(2 * Integer.BYTES);
        for (int i = 0; i < links; i++) {
            int child = in.index(ids.indices());
            int parent = in.index(ids.indices());
            require(alive.get(child) && alive.get(parent), "a dead entity is in the hierarchy");
            require(hierarchy.parent(child) == Hierarchy.NONE, "an entity has two parents");
            hierarchy.attach(child, parent);
        }
        require(!hierarchy.hasCycle(), "the hierarchy has a cycle");
        return hierarchy;
    }

    private Saved.Log readLog() throws IOException {
        Saved.Type type = readTypeNumber();
        int rows = in.index(EventReader.MAX_UNREAD + 2);
        Saved.Column events = readValues(type, rows, Map.of());
        Map<String, Integer> unread = new HashMap<>();
        for (int left = in.count(2 * Integer.BYTES); left > 0; left--) {
            unread.put(in.text(), in.index(rows + 1));
        }
        return new Saved.Log(events, unread);
    }

    private Saved.Column readValues(Saved.Type type, int rows, Map<String, RowSet> pending) throws IOException {
        in.requireBytes((long) rows * type.shape().bytesPerRow());
        Values values = new Values(type.shape(), rows);
        List<Field> fields = values.schema().fields();
        for (int position = 0; position < fields.size(); position++) {
            Field field = fields.get(position);
            int bytes = Shape.bytes(field.kind());
            for (int row = 0; row < rows; row++) {
                long bits = in.bits(bytes);
                if (field.kind() == FieldKind.OBJECT) {
                    values.setObject(position, row, bits == SaveWriter.NULL_OBJECT ? null : object(bits));
                } else {
                    require(isValid(field, bits), "a field holds an impossible value");
                    values.setBits(position, row, bits);
                }
            }
        }
        return new Saved.Column(type, rows, values, pending);
    }

    private static boolean isValid(Field field, long bits) {
        return switch (field.kind()) {
            case ENUM -> bits >= 0 && bits < field.constants().size();
            case ENTITY -> !Entity.isProvisional(bits);
            default -> true;
        };
    }

    private Codecs.Encoded object(long number) throws IOException {
        require(number >= 0 && number <= objects.size(), "an object is missing");
        if (number == objects.size()) {
            objects.add(new Codecs.Encoded(in.bytes()));
        }
        return objects.get((int) number);
    }
}
