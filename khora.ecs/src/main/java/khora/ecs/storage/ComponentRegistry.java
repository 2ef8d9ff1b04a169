package khora.ecs.storage;

import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import khora.api.ecs.ComponentType;
import khora.api.ecs.Storage;
import khora.api.generated.Binding;
import khora.api.generated.Schema;
import khora.api.layout.Layout;
import khora.api.layout.Placement;
import khora.api.spi.LayoutSpec;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.NOPLogger;

/**
 * A world's component types, registered on first use. That may happen in a system, so the {@code of} methods are
 * thread-safe: the tables are replaced, never changed.
 *
 * <p>A component keeps the placement that it had when the world first met it, in a record or in a save. Changing it
 * would move rows, which a first use inside a system must not do, and would leave snapshots and suspended queries with
 * archetypes that no longer exist. A load is what converts: it puts saved values where this world keeps them.
 */
public final class ComponentRegistry {
    public static final int MAX_TYPES = 4096;

    private static final Schema DISABLED =
            new Schema("khora.Disabled", "khora", Storage.SINGLE, Layout.FIELDS, List.of());

    private final ProvisionalIds provisionalIds;
    private final CodecRegistry codecs;
    private final int limit;
    private final boolean checked;
    private final Map<String, Component> byName = new HashMap<>();
    private final Component disabled;

    /**
     * A direct-mapped cache in front of {@link Binding#of}. Any thread may fill it, because an entry's fields are
     * final.
     */
    private final @Nullable CacheEntry[] known = new CacheEntry[256];

    final Domain.EpochReads epochReads = new Domain.EpochReads();
    private volatile Component[] all = {};
    private volatile Component[] sparse = {};
    private volatile Component[] savedSparse = {};
    private volatile @Nullable Component[] bySerial = {};
    private boolean keepsMarking;
    private boolean precompiles;
    private Domain[] domains = {};
    private Layout defaultLayout = Layout.FIELDS;
    private Map<String, LayoutSpec> preferred = Map.of();

    private record CacheEntry(Class<?> recordClass, Component component) {}

    ComponentRegistry(ProvisionalIds provisionalIds, CodecRegistry codecs, int limit, boolean checked) {
        this.checked = checked;
        this.provisionalIds = provisionalIds;
        this.codecs = codecs;
        this.limit = limit;
        this.disabled = add(DISABLED);
    }

    public Component of(Class<?> recordClass) {
        int slot = System.identityHashCode(recordClass) & (known.length - 1);
        CacheEntry entry = known[slot];
        return entry != null && entry.recordClass() == recordClass ? entry.component() : learn(recordClass, slot);
    }

    /**
     * Looks a class up, and caches it only in an empty slot: two classes that evicted each other would allocate each
     * time.
     */
    private Component learn(Class<?> recordClass, int slot) {
        Component component = of(Binding.of(recordClass));
        if (known[slot] == null) {
            known[slot] = new CacheEntry(recordClass, component);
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

    /** Returns the sparse components, transient ones included. The list only ever grows at its end. */
    public Component[] sparse() {
        return sparse;
    }

    /** Returns the sparse components that are not transient. They are sorted by name, so a result may follow the order. */
    public Component[] savedSparse() {
        return savedSparse;
    }

    public synchronized @Nullable Component named(String name) {
        return byName.get(name);
    }

    /** Says whether the world is in the checked mode. */
    public boolean isChecked() {
        return checked;
    }

    public int limit() {
        return limit;
    }

    /** Says whether this many more types would fit. */
    public boolean hasRoomFor(int types) {
        return all.length - 1 + types <= limit;
    }

    /**
     * Returns the component for a schema from a save: the bound one of that name, or else a dormant one with exactly
     * that schema.
     */
    public synchronized Component adopt(Schema schema) {
        Component component = byName.get(schema.name());
        if (component == null) {
            return add(schema);
        }
        if (component.isDormant() && component != disabled) {
            component.bind(null, firstLayoutOf(schema), domain(schema.domain()), Component.Conversion.DISCARD);
        }
        return component;
    }

    public synchronized Domain domain(String name) {
        for (Domain domain : domains) {
            if (domain.name().equals(name)) {
                return domain;
            }
        }
        domains = append(domains, new Domain(name, epochReads));
        return domains[domains.length - 1];
    }

    public long sumOfEpochs() {
        long sum = 0;
        for (Domain domain : domains) {
            sum += domain.epoch();
        }
        return sum;
    }

    public void bumpAllDomains() {
        for (Domain domain : domains) {
            domain.bump();
        }
    }

    /** Sets, by name, the layout that components start in when they are first used. A new default layout clears it. */
    public void prefer(Map<String, LayoutSpec> arrangements) {
        preferred = Map.copyOf(arrangements);
    }

    public Map<String, LayoutSpec> preferred() {
        return preferred;
    }

    public void setLayoutOfNewComponents(Layout layout) {
        preferred = Map.of();
        defaultLayout = layout;
    }

    /** Calls {@link LayoutState#awaitPreparing} for each component to come. */
    public void expectPrecompiling() {
        precompiles = true;
    }

    /** Calls {@link LayoutState#keepMarking} for each component. It costs one comparison if there is nothing to end. */
    public void keepMarking(boolean keep) {
        if (keep || keepsMarking) {
            keepsMarking = keep;
            for (Component component : all) {
                component.layoutState().keepMarking(keep);
            }
        }
    }

    public void releaseFolds() {
        for (Component component : all) {
            component.layoutState().releaseFolds();
        }
    }

    private synchronized Component bind(Binding<?, ?> binding) {
        Schema schema = binding.schema();
        Component component = byName.get(schema.name());
        if (component == null) {
            component = add(schema);
            component.bind(binding, component.arrayLayout(), component.domain(), Component.Conversion.DISCARD);
        } else if (component.isDormant() && component != disabled) {
            bindDormant(component, binding);
            warnOfKeptPlacement(component);
        } else if (component == disabled || component.binding() != binding) {
            throw new IllegalArgumentException(binding.recordClass().getName() + " is called \"" + schema.name()
                    + "\", like another component of this world. Give it its own name in @ComponentData.");
        }
        @Nullable Component[] table = Arrays.copyOf(bySerial, Math.max(bySerial.length, binding.serial() + 1));
        table[binding.serial()] = component;
        bySerial = table;
        return component;
    }

    /** Makes a component dormant. Its data stays. */
    public synchronized void unbind(Component component) {
        @Nullable Component[] table = bySerial.clone();
        table[component.binding().serial()] = null;
        bySerial = table;
        Arrays.fill(known, null);
        component.unbind();
    }

    /** Makes a component reachable by its type again, after {@link #unbind} and {@link Component#bind}. */
    public synchronized void relist(Component component) {
        @Nullable Component[] table = bySerial.clone();
        table[component.binding().serial()] = component;
        bySerial = table;
    }

    /** Binds a dormant component to a record class and migrates its data, or throws and leaves it dormant. */
    private void bindDormant(Component component, Binding<?, ?> binding) {
        Schema schema = binding.schema();
        try {
            if (component.isTransient() != (schema.storage() == Storage.TRANSIENT)) {
                throw new IOException(
                        component
                                + " has become transient, or no longer is. Give it another name, or use it once before loading, to drop the data");
            }
            ArrayLayout layout = layoutForNewRecord(component, schema);
            if (!component.isInUse()) {
                component.bind(binding, layout, domain(schema.domain()), Component.Conversion.DISCARD);
                return;
            }
            SchemaMigration migration = new SchemaMigration(component.schema(), binding, codecs);
            migration.checkRowsInUse(component);
            component.bind(binding, layout, domain(schema.domain()), migration::takeOver);
            component.pages().stream()
                    .filter(page -> !page.isPacked())
                    .forEach(page -> component.on(page).dropReferences(page.end(), page.entities().length));
        } catch (IOException e) {
            throw new IllegalStateException("The stored data does not fit: " + e.getMessage() + ".", e);
        }
    }

    /** A layout that the world was free to choose stays, so that the data need not be copied into another. */
    private ArrayLayout layoutForNewRecord(Component component, Schema schema) {
        if (component.layoutState().keepsFieldsLayout()) {
            return new ArrayLayout(schema, Layout.FIELDS);
        }
        return schema.layout() == Layout.AUTO && component.schema().layout() == Layout.AUTO
                ? ArrayLayout.of(schema, component.arrayLayout().arrangement())
                : firstLayoutOf(schema);
    }

    private static void warnOfKeptPlacement(Component component) {
        Placement declared = component.schema().placement();
        if (component.isSparse() == (declared == Placement.SPARSE)) {
            return;
        }
        String warning =
                component + " is now declared with placement = " + declared + ", but this world already has it "
                        + (component.isSparse() ? "sparse" : "in tables")
                        + " and keeps it so. Nothing is lost. To change it, start again and use the component, as in a query,"
                        + " before loading a save.";
        Logger log = LoggerFactory.getLogger(ComponentRegistry.class);
        if (log instanceof NOPLogger) {
            // Without an SLF4J provider the warning would be invisible.
            System.err.println(warning);
        }
        log.warn(warning);
    }

    private Component add(Schema schema) {
        if (!hasRoomFor(1)) {
            throw new IllegalStateException(schema.shortName() + " is past this world's limit of " + limit
                    + " component types. Merge types that always go together, or use an enum field in place of tags.");
        }
        Component component =
                new Component(all.length, firstLayoutOf(schema), domain(schema.domain()), provisionalIds, checked);
        if (precompiles) {
            component.layoutState().awaitPreparing();
        }
        byName.put(schema.name(), component);
        all = append(all, component);
        if (component.isSparse()) {
            sparse = append(sparse, component);
        }
        if (component.isSparse() && !component.isTransient()) {
            Component[] sorted = append(savedSparse, component);
            Arrays.sort(sorted, Comparator.comparing(each -> each.schema().name()));
            savedSparse = sorted;
        }
        return component;
    }

    private ArrayLayout firstLayoutOf(Schema schema) {
        if (schema.layout() != Layout.AUTO) {
            return new ArrayLayout(schema, schema.layout());
        }
        LayoutSpec arrangement = preferred.get(schema.name());
        return arrangement == null ? new ArrayLayout(schema, defaultLayout) : ArrayLayout.of(schema, arrangement);
    }

    static <T> T[] append(T[] array, T element) {
        T[] longer = Arrays.copyOf(array, array.length + 1);
        longer[array.length] = element;
        return longer;
    }
}
