package khora.api.generated;

import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import khora.api.ecs.Column;
import khora.api.ecs.ComponentData;
import khora.api.ecs.ComponentType;
import org.jspecify.annotations.Nullable;

/**
 * Ties a {@link Schema} to the record and the column that currently stand for it. Thread-safe.
 *
 * @param <T> the component record
 * @param <C> its column
 */
public final class Binding<T extends Record, C extends Column<T>> implements ComponentType<T, C> {
    private static final AtomicInteger SERIALS = new AtomicInteger();

    /** Kept on the record's own class, so that a binding goes when its class loader does. */
    private static final ClassValue<AtomicReference<@Nullable Binding<?, ?>>> BY_RECORD = new ClassValue<>() {
        @Override
        protected AtomicReference<@Nullable Binding<?, ?>> computeValue(Class<?> type) {
            return new AtomicReference<>();
        }
    };

    private final int serial = SERIALS.getAndIncrement();
    private final Class<T> recordClass;
    private final Schema schema;
    private final boolean refusesSomeValues;
    private final boolean checksRows;
    private final Map<String, String> defaults;
    private final Map<String, UnaryOperator<Object>> copiers;
    private final Function<ColumnSource, C> columns;
    private final Folds folds;

    private Binding(
            Class<T> recordClass,
            Schema schema,
            boolean refusesSomeValues,
            boolean checksRows,
            Map<String, String> defaults,
            Map<String, UnaryOperator<Object>> copiers,
            Function<ColumnSource, C> columns) {
        this.defaults = Map.copyOf(defaults);
        this.copiers = Map.copyOf(copiers);
        this.recordClass = recordClass;
        this.schema = schema;
        this.refusesSomeValues = refusesSomeValues;
        this.checksRows = checksRows;
        this.columns = columns;
        this.folds = new Folds(schema.fields().size(), checksRows);
    }

    /** Creates the binding of a column that Khora 0.1 generated, whose getters make no row checks. */
    public static <T extends Record, C extends Column<T>> Binding<T, C> register(
            Class<T> recordClass, Schema schema, boolean refusesSomeValues, Function<ColumnSource, C> columns) {
        return publish(new Binding<>(recordClass, schema, refusesSomeValues, false, Map.of(), Map.of(), columns));
    }

    /** Creates a record's binding. Its column calls this once, from its static initialiser. */
    public static <T extends Record, C extends Column<T>> Binding<T, C> register(
            Class<T> recordClass,
            Schema schema,
            boolean refusesSomeValues,
            Map<String, String> defaults,
            Function<ColumnSource, C> columns) {
        return register(recordClass, schema, refusesSomeValues, defaults, Map.of(), columns);
    }

    /** Does the same for a record with {@link khora.api.ecs.Copied} fields. */
    public static <T extends Record, C extends Column<T>> Binding<T, C> register(
            Class<T> recordClass,
            Schema schema,
            boolean refusesSomeValues,
            Map<String, String> defaults,
            Map<String, UnaryOperator<Object>> copiers,
            Function<ColumnSource, C> columns) {
        return publish(new Binding<>(recordClass, schema, refusesSomeValues, true, defaults, copiers, columns));
    }

    private static <T extends Record, C extends Column<T>> Binding<T, C> publish(Binding<T, C> binding) {
        BY_RECORD.get(binding.recordClass).set(binding);
        return binding;
    }

    /** Returns a record's binding, loading its column on first use. */
    public static Binding<?, ?> of(Class<?> recordClass) {
        Binding<?, ?> binding = BY_RECORD.get(recordClass).get();
        return binding != null ? binding : load(recordClass);
    }

    private static Binding<?, ?> load(Class<?> recordClass) {
        if (!recordClass.isAnnotationPresent(ComponentData.class)) {
            throw new IllegalArgumentException(
                    recordClass.getName() + " is not a component. Make it a record annotated with @ComponentData.");
        }
        String column = GeneratedNames.columnOf(recordClass.getPackageName(), recordClass.getSimpleName());
        String advice = column + " was not generated for " + recordClass.getName()
                + ". Put khora-codegen on the compiler's annotation processor path and rebuild.";
        try {
            Class.forName(column, true, recordClass.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new IllegalArgumentException(advice, e);
        }
        Binding<?, ?> binding = BY_RECORD.get(recordClass).get();
        if (binding == null) {
            throw new IllegalArgumentException(advice);
        }
        return binding;
    }

    @Override
    public Class<T> recordClass() {
        return recordClass;
    }

    /** Returns a small number that no other binding has, for worlds to index arrays by. No result depends on it. */
    public int serial() {
        return serial;
    }

    /** Returns the schema. */
    public Schema schema() {
        return schema;
    }

    /** Says whether storing a record can throw, as for a null enum. */
    public boolean refusesSomeValues() {
        return refusesSomeValues;
    }

    /** Says whether all the column's accessors apply {@link ColumnSource#rowCheck}. */
    public boolean checksRows() {
        return checksRows;
    }

    /** Returns the text of each field's {@link khora.api.ecs.Default}, by the field's name. */
    public Map<String, String> defaults() {
        return defaults;
    }

    /** Returns the function that copies the objects of each {@link khora.api.ecs.Copied} field, by the field's name. */
    public Map<String, UnaryOperator<Object>> copiers() {
        return copiers;
    }

    /** Returns the constants that the column's accessors are compiled with. */
    public Folds folds() {
        return folds;
    }

    /** Returns a new column over some memory. */
    public C column(ColumnSource source) {
        return columns.apply(source);
    }

    @Override
    public String toString() {
        return schema.name();
    }
}
