package khora.ecs.storage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import khora.api.generated.Binding;
import khora.api.generated.DefaultValues;
import khora.api.generated.Field;
import khora.api.generated.FieldKind;
import khora.api.generated.GeneratedNames;
import khora.api.generated.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Carries values from one version of a component's schema to another. Fields and enum constants are matched by name; a
 * new field has its declared default, or is zero, false, null or the first constant; a field that is gone is dropped; a number is widened
 * where that loses nothing. An inline array may change its capacity as long as every row's elements still fit.
 */
public final class SchemaMigration {
    private final Schema from;
    private final Schema to;
    private final Map<String, String> defaults;

    /** Null if the new schema has no record class, in which case objects stay as they are, encoded or not. */
    private final @Nullable Binding<?, ?> binding;

    private final CodecRegistry codecs;

    /** For each new field, its position in the old schema, or -1. */
    private final int[] sources;

    private final List<KeptArray> keptArrays = new ArrayList<>();

    /** An inline array that both schemas have. */
    private record KeptArray(InlineArray old, InlineArray now) {}

    /** Migrates to a component's present schema, whether or not it has a record class. */
    public static SchemaMigration to(Component component, Schema from, CodecRegistry codecs) throws IOException {
        return component.isDormant()
                ? new SchemaMigration(from, component.schema(), null, codecs)
                : new SchemaMigration(from, component.binding(), codecs);
    }

    /** Throws if a field has changed to a type that cannot hold all its old values. */
    public SchemaMigration(Schema from, Binding<?, ?> to, CodecRegistry codecs) throws IOException {
        this(from, to.schema(), to, codecs);
    }

    private SchemaMigration(Schema from, Schema to, @Nullable Binding<?, ?> binding, CodecRegistry codecs)
            throws IOException {
        this.from = from;
        this.to = to;
        this.binding = binding;
        this.defaults = binding == null ? Map.of() : binding.defaults();
        this.codecs = codecs;
        sources = new int[to.fields().size()];
        matchFields();
        for (int field = 0; field < sources.length; field++) {
            Field now = to.fields().get(field);
            if (sources[field] >= 0
                    && !converts(from.fields().get(sources[field]).kind(), now.kind())) {
                throw new IOException(describe(field) + " was "
                        + kindOf(from.fields().get(sources[field])) + " and is now " + kindOf(now)
                        + ", which cannot hold all its values. Change it back, or give the new field another name");
            }
        }
    }

    private void matchFields() throws IOException {
        Map<String, Integer> oldPositions = new HashMap<>();
        for (int field = 0; field < from.fields().size(); field++) {
            oldPositions.put(from.fields().get(field).name(), field);
        }
        Arrays.fill(sources, -1);
        for (int field = 0; field < sources.length; field++) {
            InlineArray now = InlineArray.at(to.fields(), field);
            String path = now == null ? to.fields().get(field).name() : now.path();
            int plain = oldPositions.getOrDefault(path, -1);
            int length = oldPositions.getOrDefault(GeneratedNames.lengthFieldOf(path), -1);
            InlineArray old = length < 0 ? null : InlineArray.at(from.fields(), length);
            if (now == null ? old != null : plain >= 0) {
                throw new IOException(
                        to.shortName() + "." + path
                                + (now == null ? " is no longer" : " has become")
                                + " an inline array, so its values cannot be kept. Change it back, or give the new field another name");
            }
            if (now == null) {
                sources[field] = plain;
                continue;
            }
            if (old != null) {
                keptArrays.add(new KeptArray(old, now));
                sources[field] = length;
                for (int index = 0; index < Math.min(old.capacity(), now.capacity()); index++) {
                    sources[now.elementField(index)] = old.elementField(index);
                }
            }
            field += now.capacity();
        }
    }

    /** Says whether every value of one kind is a value of another. */
    private static boolean converts(FieldKind old, FieldKind now) {
        return old == now
                || switch (old) {
                    case BYTE -> now == FieldKind.SHORT || converts(FieldKind.SHORT, now);
                    case SHORT, CHAR -> now == FieldKind.FLOAT || converts(FieldKind.INT, now);
                    case INT -> now == FieldKind.LONG || now == FieldKind.DOUBLE;
                    case FLOAT -> now == FieldKind.DOUBLE;
                    default -> false;
                };
    }

    private static long widen(long bits, FieldKind old, FieldKind now) {
        return switch (now) {
            case FLOAT -> Float.floatToRawIntBits((float) bits);
            case DOUBLE ->
                Double.doubleToRawLongBits(old == FieldKind.FLOAT ? Float.intBitsToFloat((int) bits) : (double) bits);
            default -> bits;
        };
    }

    /** Checks the first rows of a column, and returns them in a layout of the new schema. */
    public ColumnData convert(ColumnData old, int rows, ArrayLayout arrayLayout) throws IOException {
        return convert(old, rows, _ -> true, arrayLayout);
    }

    /** Does the same where only some rows are in use. The others hold leftovers, which refuse nothing. */
    public ColumnData convert(ColumnData old, int rows, IntPredicate inUse, ArrayLayout arrayLayout)
            throws IOException {
        check(old, 0, rows, inUse);
        ColumnData fresh = new ColumnData(arrayLayout, old.capacity());
        try {
            apply(old, fresh, rows);
        } catch (ObjectCopier.Failure e) {
            throw new IOException(e.getMessage(), e);
        }
        return fresh;
    }

    /** Checks every value that an entity, a link or the singleton of a component has. */
    void checkRowsInUse(Component component) throws IOException {
        if (binding != null && (component.hasLinks() || component.hasHolders())) {
            Component.requireFit(binding, component.hasLinks());
        }
        for (Page page : component.pages()) {
            PageColumn column = component.on(page);
            check(column, page.start(), page.end(), column::isPresent);
            tryCopies(column, page.start(), page.end());
        }
        PageColumn links = component.linkValues();
        if (links != null) {
            check(links, 0, links.usedRows(), component.isLink);
            tryCopies(links, 0, links.usedRows());
        }
        PageColumn singleton = component.singleton();
        if (singleton != null) {
            check(singleton, 0, 1, _ -> true);
            tryCopies(singleton, 0, 1);
        }
    }

    /** Copies objects on trial, since {@link #apply} must not fail once it has begun on a world's own columns. */
    private void tryCopies(ColumnData values, int start, int end) throws IOException {
        for (int field = 0; field < sources.length; field++) {
            if (binding == null || sources[field] < 0 || !to.fields().get(field).isCopied()) {
                continue;
            }
            for (int row = start; row < end; row++) {
                Object value = values.object(sources[field], row);
                try {
                    if (value != null) {
                        var _ = ObjectCopier.copyOf(
                                binding,
                                field,
                                value instanceof CodecRegistry.Encoded encoded ? decode(field, encoded) : value);
                    }
                } catch (ObjectCopier.Failure e) {
                    throw new IOException(e.getMessage(), e);
                }
            }
        }
    }

    private void checkLengths(KeptArray array, ColumnData values, int start, int end, IntPredicate inUse)
            throws IOException {
        String name = to.shortName() + "." + array.now().path();
        for (int row = start; row < end; row++) {
            long length = inUse.test(row) ? values.bits(array.old().lengthField(), row) : 0;
            if (length < 0 || length > array.old().capacity()) {
                throw new IOException(name + " is damaged: its length is " + length + ", and its capacity "
                        + array.old().capacity());
            }
            if (length > array.now().capacity()) {
                throw new IOException(name + " holds " + length + " elements, and now has room for "
                        + array.now().capacity() + ". Raise its @Capacity again; it was "
                        + array.old().capacity());
            }
        }
    }

    /** Throws if rows that are in use hold more elements than fit, an enum constant that is gone, or an object that cannot be decoded. */
    private void check(ColumnData values, int start, int end, IntPredicate inUse) throws IOException {
        for (KeptArray array : keptArrays) {
            checkLengths(array, values, start, end, inUse);
        }
        for (int field = 0; field < sources.length; field++) {
            int source = sources[field];
            Field now = to.fields().get(field);
            if (source >= 0 && now.kind() == FieldKind.ENUM && !keepsBits(field)) {
                int[] ordinals = ordinals(field);
                for (int row = start; row < end; row++) {
                    int old = (int) values.bits(source, row);
                    if (ordinals[old] < 0 && inUse.test(row)) {
                        throw new IOException(describe(field) + " holds "
                                + from.fields().get(source).constants().get(old)
                                + ", which its enum no longer has. Put the constant back");
                    }
                }
            } else if (source >= 0
                    && now.kind() == FieldKind.OBJECT
                    && binding != null
                    && !keepsObjects(field, values)) {
                for (int row = start; row < end; row++) {
                    if (values.object(source, row) instanceof CodecRegistry.Encoded encoded) {
                        decode(field, encoded);
                    }
                }
            }
        }
    }

    /**
     * Converts a world's own column, which must have passed {@link #checkRowsInUse}. Arrays whose contents would not
     * change are taken over and not copied, so new code for the same record costs nothing per row.
     */
    ColumnData takeOver(PageColumn old, ArrayLayout layout) {
        Map<Integer, Object> kept = new HashMap<>();
        Set<Integer> changed = new HashSet<>();
        for (int field = 0; field < sources.length; field++) {
            int source = sources[field];
            if (!(keepsBits(field) || keepsObjects(field, old))
                    || old.arrayLayout().placement(source) != layout.placement(field)
                    || kept.computeIfAbsent(layout.array(field), _ -> old.array(source)) != old.array(source)) {
                changed.add(layout.array(field));
            }
        }
        kept.keySet().removeAll(changed);
        Object[] arrays = new Object[layout.arrayCount()];
        kept.forEach((position, array) -> arrays[position] = array);
        ColumnData fresh = new ColumnData(layout, old.capacity(), layout.allocateInto(arrays, old.capacity()));
        apply(old, fresh, old.usedRows());
        return fresh;
    }

    /** Says whether a field's old bits mean the same in the new schema. */
    private boolean keepsBits(int field) {
        if (sources[field] < 0) {
            return false;
        }
        Field old = from.fields().get(sources[field]);
        Field now = to.fields().get(field);
        int constants = old.constants().size();
        return old.kind() == now.kind()
                && now.kind() != FieldKind.OBJECT
                && constants <= now.constants().size()
                && old.constants().equals(now.constants().subList(0, constants));
    }

    /** Says whether a field's objects serve the new schema as they are. */
    private boolean keepsObjects(int field, ColumnData old) {
        return sources[field] >= 0
                && old instanceof PageColumn column
                && column.component().decodedFields.contains(from.fields().get(sources[field]))
                && from.fields()
                        .get(sources[field])
                        .objectType()
                        .equals(to.fields().get(field).objectType());
    }

    private boolean isTakenOver(int field, ColumnData old, ColumnData fresh) {
        return fresh.array(field) == old.array(sources[field]);
    }

    /** Converts rows into a column's blank arrays. Rows in use must have passed {@link #check}. */
    private void apply(ColumnData old, ColumnData fresh, int rows) {
        for (int field = 0; field < sources.length; field++) {
            if (sources[field] < 0) {
                fillDefault(fresh, field, defaults, 0, rows);
                continue;
            }
            if (isTakenOver(field, old, fresh)) {
                continue;
            }
            FieldKind oldKind = from.fields().get(sources[field]).kind();
            FieldKind kind = to.fields().get(field).kind();
            if (kind != oldKind) {
                for (int row = 0; row < rows; row++) {
                    fresh.setBits(field, row, widen(old.bits(sources[field], row), oldKind, kind));
                }
                continue;
            }
            fresh.copyField(old, sources[field], 0, field, 0, rows);
            if (kind == FieldKind.ENUM) {
                int[] ordinals = ordinals(field);
                for (int row = 0; row < rows; row++) {
                    fresh.setBits(field, row, Math.max(0, ordinals[(int) fresh.bits(field, row)]));
                }
            } else if (kind == FieldKind.OBJECT && binding != null) {
                decodeAll(fresh, field, rows);
            }
        }
        for (KeptArray array : keptArrays) {
            if (!isTakenOver(array.now().elementField(0), old, fresh)) {
                IntStream.range(0, rows).forEach(row -> array.now().trim(fresh, row));
            }
        }
        if (binding != null) {
            // The old rows may share their objects, encoded or not, with each other and with snapshots.
            ObjectCopier.copy(binding, fresh, 0, rows);
        }
    }

    /** Sets some rows to what data without any of a component's fields migrates to. */
    public static void fillDefaults(PageColumn column, int start, int rows) {
        column.clear(start);
        for (int field = 0;
                !column.component().isDormant()
                        && field < column.schema().fields().size();
                field++) {
            fillDefault(column, field, column.component().binding().defaults(), start, start + 1);
        }
        column.repeat(start, rows);
    }

    private static void fillDefault(ColumnData values, int position, Map<String, String> defaults, int start, int end) {
        Field field = values.schema().fields().get(position);
        String text = defaults.get(field.name());
        if (text != null && field.kind() == FieldKind.OBJECT) {
            IntStream.range(start, end).forEach(row -> values.setObject(position, row, text));
        } else if (text != null) {
            long bits = DefaultValues.bitsOf(text, field.kind().elementType(), field.constants());
            IntStream.range(start, end).forEach(row -> values.setBits(position, row, bits));
        }
    }

    private void decodeAll(ColumnData values, int field, int rows) {
        for (int row = 0; row < rows; row++) {
            if (values.object(field, row) instanceof CodecRegistry.Encoded encoded) {
                try {
                    values.setObject(field, row, decode(field, encoded));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }
    }

    private Object decode(int field, CodecRegistry.Encoded encoded) throws IOException {
        try {
            return codecs.decode(to.fields().get(field).objectType(), encoded);
        } catch (IOException e) {
            throw new IOException(describe(field) + " holds an object, and " + e.getMessage(), e);
        }
    }

    private int[] ordinals(int field) {
        List<String> now = to.fields().get(field).constants();
        return from.fields().get(sources[field]).constants().stream()
                .mapToInt(now::indexOf)
                .toArray();
    }

    private String describe(int field) {
        return to.shortName() + "." + to.fields().get(field).name();
    }

    private static String kindOf(Field field) {
        return field.kind().name().toLowerCase(Locale.ROOT);
    }
}
