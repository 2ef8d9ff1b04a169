package khora.ecs.storage;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import khora.api.ecs.ComponentType;
import khora.api.ecs.Storage;
import khora.api.generated.Binding;
import khora.api.generated.Schema;
import khora.api.layout.Layout;
import khora.api.spi.Arrangement;
import org.jspecify.annotations.Nullable;

/**
 * A world's component types, registered on first use. That may be in a system, so the {@code of} methods are
 * thread-safe: the tables are replaced, never changed.
 */
public final class Components {
    public static final int MAX_TYPES = 4096;

    private static final Schema DISABLED =
            new Schema("khora.Disabled", "khora", Storage.SINGLE, Layout.FIELDS, List.of());

    private final Provisionals provisionals;
    private final Codecs codecs;
    private final int limit;
    private final Map<String, Component> byName = new HashMap<>();
    private final Component disabled;

    /** A cache in front of {@link Binding#of}, by the class's hash. Any thread fills it: an entry's fields are final. */
    private final @Nullable Known[] known = new Known[256];

    final Domain.Readings readings = new Domain.Readings();
    private volatile Component[] all = {};
    private volatile Component[] transients = {};
    private volatile @Nullable Component[] bySerial = {};
    private Domain[] domains = {};
    private Layout defaultLayout = Layout.FIELDS;
    private Map<String, Arrangement> preferred = Map.of();
    private boolean notesSweeps;

    private record Known(Class<?> recordClass, Component component) {}

    Components(Provisionals provisionals, Codecs codecs, int limit) {
        this.provisionals = provisionals;
        this.codecs = codecs;
        this.limit = limit;
        this.disabled = add(DISABLED);
    }

    public Component of(Class<?> recordClass) {
        int slot = System.identityHashCode(recordClass) & (known.length - 1);
        Known entry = known[slot];
        return entry != null && entry.recordClass() == recordClass ? entry.component() : learn(recordClass, slot);
    }

    /** A class that has lost its slot to another does not take it back, which would allocate each time. */
    private Component learn(Class<?> recordClass, int slot) {
        Component component = of(Binding.of(recordClass));
        if (known[slot] == null) {
            known[slot] = new Known(recordClass, component);
        }
        return component;
    }

    public Component of(ComponentType<?, ?> type) {
        Binding<?, ?> binding = (Binding<?, ?>) type;
        @Nullable Component[] table = bySerial;
        Component component = binding.serial() < table.length ? table[binding.serial()] : null;
        return component != null ? component : bind(binding);
    }

    /** Returns the built-in tag that hides an entity from queries. */
    public Component disabled() {
        return disabled;
    }

    /** Returns all components by id. */
    public Component[] all() {
        return all;
    }

    /** Returns the transient components. The list only ever grows at its end. */
    public Component[] transients() {
        return transients;
    }

    public synchronized @Nullable Component named(String name) {
        return byName.get(name);
    }

    public int limit() {
        return limit;
    }

    /** Says whether this many more types would fit. */
    public boolean hasRoomFor(int types) {
        return all.length - 1 + types <= limit;
    }

    /** Returns the component of a saved schema: the bound one of its name, or a dormant one in exactly that schema. */
    public synchronized Component adopt(Schema schema) {
        Component component = byName.get(schema.name());
        if (component == null) {
            return add(schema);
        }
        if (component.isDormant() && component != disabled) {
            component.redefine(new Shape(schema, Layout.FIELDS), domain(schema.domain()));
        }
        return component;
    }

    public synchronized Domain domain(String name) {
        for (Domain domain : domains) {
            if (domain.name().equals(name)) {
                return domain;
            }
        }
        domains = append(domains, new Domain(name, readings));
        return domains[domains.length - 1];
    }

    public void bumpAllDomains() {
        for (Domain domain : domains) {
            domain.bump();
        }
    }

    /** Sets the first layout of components that are yet to come, by name, until there is a new default. */
    public void prefer(Map<String, Arrangement> arrangements) {
        preferred = Map.copyOf(arrangements);
    }

    public Map<String, Arrangement> preferred() {
        return preferred;
    }

    /** Has queries note which code runs over fat components, which is only worth it if somebody asks for hot fields. */
    public void noteSweeps() {
        notesSweeps = true;
    }

    public boolean notesSweeps() {
        return notesSweeps;
    }

    public int setDefaultLayout(Layout layout) {
        preferred = Map.of();
        defaultLayout = layout;
        int moved = 0;
        for (Component component : all) {
            if (!component.isPinned() && !component.schema().fields().isEmpty() && component.relayout(layout)) {
                moved++;
            }
        }
        return moved;
    }

    public void releaseFolds() {
        for (Component component : all) {
            component.releaseFolds();
        }
    }

    private synchronized Component bind(Binding<?, ?> binding) {
        Schema schema = binding.schema();
        Component component = byName.get(schema.name());
        if (component == null) {
            component = add(schema);
            component.bind(binding, component.shape(), component.domain(), (_, _) -> {});
        } else if (component.isDormant() && component != disabled) {
            wake(component, binding);
        } else if (component == disabled || component.binding() != binding) {
            throw new IllegalArgumentException(binding.recordClass().getName() + " is called \"" + schema.name()
                    + "\", like another component of this world. Give it its own name in @ComponentData.");
        }
        @Nullable Component[] table = Arrays.copyOf(bySerial, Math.max(bySerial.length, binding.serial() + 1));
        table[binding.serial()] = component;
        bySerial = table;
        return component;
    }

    /** Takes a component's record class away. Its data stays. */
    synchronized void unbind(Component component) {
        @Nullable Component[] table = bySerial.clone();
        table[component.binding().serial()] = null;
        bySerial = table;
        Arrays.fill(known, null);
        component.unbind();
    }

    /** Undoes {@link #unbind}, once the component has been bound to this record class again. */
    synchronized void relist(Component component) {
        @Nullable Component[] table = bySerial.clone();
        table[component.binding().serial()] = component;
        bySerial = table;
    }

    /** Gives loaded data its record class, or throws and leaves it dormant. */
    private void wake(Component component, Binding<?, ?> binding) {
        Schema schema = binding.schema();
        try {
            if (component.isTransient() != (schema.storage() == Storage.TRANSIENT)) {
                throw new IOException(
                        component
                                + " has become transient, or no longer is. Give it another name, or use it once before loading, to drop the data");
            }
            if (!component.isInUse()) {
                component.bind(binding, shapeOf(schema), domain(schema.domain()), (_, _) -> {});
                return;
            }
            Migration migration = new Migration(component.schema(), schema, codecs);
            component.checkRowsInUse(migration);
            component.bind(
                    binding,
                    shapeOf(schema),
                    domain(schema.domain()),
                    (from, to) -> migration.apply(from, to, from.capacity()));
        } catch (IOException e) {
            throw new IllegalStateException("The stored data does not fit: " + e.getMessage() + ".", e);
        }
    }

    private Component add(Schema schema) {
        if (!hasRoomFor(1)) {
            throw new IllegalStateException(schema.shortName() + " is past this world's limit of " + limit
                    + " component types. Merge types that always go together, or use an enum field in place of tags.");
        }
        Component component = new Component(all.length, shapeOf(schema), domain(schema.domain()), provisionals);
        byName.put(schema.name(), component);
        all = append(all, component);
        if (component.isTransient()) {
            transients = append(transients, component);
        }
        return component;
    }

    private Shape shapeOf(Schema schema) {
        if (schema.layout() != Layout.AUTO) {
            return new Shape(schema, schema.layout());
        }
        Arrangement arrangement = preferred.get(schema.name());
        return arrangement == null ? new Shape(schema, defaultLayout) : Shape.of(schema, arrangement);
    }

    static <T> T[] append(T[] array, T element) {
        T[] longer = Arrays.copyOf(array, array.length + 1);
        longer[array.length] = element;
        return longer;
    }
}
