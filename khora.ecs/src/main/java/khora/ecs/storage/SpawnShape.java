package khora.ecs.storage;

import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The components that a call of {@code spawn} gives, in the order of its arguments. All are kept in tables. A game has few
 * shapes and repeats them, so whatever follows from the shape is worked out once. Used by one thread at a time.
 */
public final class SpawnShape {
    /** Compiling a shape takes a few milliseconds, which only a busy one earns back. */
    private static final int SPAWNS_BEFORE_COMPILING = 4096;

    private final Component[] components;

    /** For each argument, the position of its column among the archetype's. */
    private final int[] positions;

    private @Nullable Archetype archetype;
    private CompiledShapes.@Nullable Entry compiled;
    private int plainSpawns;

    private SpawnShape(Component[] components) {
        this.components = components;
        List<Component> byName = Stream.of(components)
                .sorted(Comparator.comparing(component -> component.schema().name()))
                .toList();
        positions = Stream.of(components).mapToInt(byName::indexOf).toArray();
        compiled = CompiledShapes.find(recordClasses());
    }

    /** Returns the shape of some values, or null if there is none, or if one is sparse, a relation or given twice. */
    static @Nullable SpawnShape of(Record[] values, ComponentRegistry registry) {
        for (int i = 0; i < values.length; i++) {
            Component component = registry.of(values[i].getClass());
            if (component.isSparse() || component.relation() != null || !isFirstOfItsType(values, i)) {
                return null;
            }
        }
        Component[] components = new Component[values.length];
        Arrays.setAll(components, i -> registry.of(values[i].getClass()));
        return values.length == 0 ? null : new SpawnShape(components);
    }

    /** Says whether no earlier value has the class of the one at a position. */
    public static boolean isFirstOfItsType(Record[] values, int position) {
        for (int earlier = 0; earlier < position; earlier++) {
            if (values[earlier].getClass() == values[position].getClass()) {
                return false;
            }
        }
        return true;
    }

    boolean fits(Record[] values) {
        if (values.length != components.length) {
            return false;
        }
        for (int i = 0; i < values.length; i++) {
            if (!components[i].isBoundTo(values[i].getClass())) {
                return false;
            }
        }
        return true;
    }

    /** Throws what storing the values would throw. */
    public void check(Record[] values) {
        for (int i = 0; i < values.length; i++) {
            components[i].check(values[i]);
        }
    }

    /** Returns the components in the order of the archetype's columns. */
    public Component[] byColumn() {
        Component[] sorted = components.clone();
        for (int i = 0; i < components.length; i++) {
            sorted[positions[i]] = components[i];
        }
        return sorted;
    }

    /** Returns the archetype of its entities. That can change the graph, so no system may ask. */
    public Archetype archetype(ArchetypeGraph graph) {
        if (archetype == null) {
            Archetype found = graph.empty();
            for (Component component : components) {
                found = graph.with(found, component);
            }
            archetype = found;
        }
        return archetype;
    }

    /** Stores values of this shape in the last row of one of its archetype's pages, which is not packed. */
    public void storeInLastRow(Page page, Record[] values) {
        store(page.columns, page.count - 1, values);
    }

    /** Stores values of this shape in columns that are ordered {@linkplain #byColumn like the archetype's}. */
    public void store(PageColumn[] columns, int row, Record[] values) {
        MethodHandle handle = compiled == null ? null : compiled.handle;
        if (handle != null) {
            CompiledShapes.invoke(handle, columns, row, values);
        } else {
            storeOneByOne(columns, row, values);
        }
    }

    private void storeOneByOne(PageColumn[] columns, int row, Record[] values) {
        for (int i = 0; i < values.length; i++) {
            // The type's plugin may have been swapped since the shape was made.
            components[i].requireNotRelation();
            columns[positions[i]].store(row, values[i]);
        }
        if (++plainSpawns == SPAWNS_BEFORE_COMPILING) {
            plainSpawns = 0;
            compiled = CompiledShapes.compile(recordClasses(), positions, columns);
        }
    }

    private List<Class<?>> recordClasses() {
        return Stream.of(components)
                .<Class<?>>map(component -> component.binding().recordClass())
                .toList();
    }
}
