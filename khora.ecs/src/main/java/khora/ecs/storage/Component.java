package khora.ecs.storage;

import java.io.IOException;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import khora.api.ecs.Relation;
import khora.api.ecs.Storage;
import khora.api.generated.Binding;
import khora.api.generated.Field;
import khora.api.generated.Schema;
import khora.api.layout.Placement;
import org.jspecify.annotations.Nullable;

/**
 * One component type within one world. It ties the type's schema and record class to its columns, which it inherits
 * from {@link ColumnTable}, to its {@link LayoutState} and to its {@link ChangeTracker}.
 *
 * <p>A component that has no record class is <em>dormant</em>, as after its plugin was removed: its data is still
 * moved, hashed and saved, but no code can read it.
 */
public final class Component extends ColumnTable {
    private final int id;
    private final boolean isTransient;
    private final boolean isSparse;
    private final ProvisionalIds provisionalIds;
    private final LayoutState layoutState;
    private final ChangeTracker changes = new ChangeTracker(this);
    private final ValueValidator validator = new ValueValidator(this);
    private Domain domain;
    private @Nullable Binding<?, ?> binding;
    /** Copied from the binding, since every access by value asks. */
    private @Nullable Class<?> recordClass;

    private boolean refusesSomeValues;
    private @Nullable PageColumn singleton;

    private boolean resetsObjects;
    private Relation.@Nullable Policy relation;
    private @Nullable PageColumn linkValues;
    private @Nullable PageColumn noLinkValues;

    /** Says which rows of {@link #linkValues} are in use. */
    IntPredicate isLink = _ -> false;

    /** While it is dormant in the middle of a swap, the object fields that are known to hold nothing encoded. */
    public Set<Field> decodedFields = Set.of();

    /** How often a single entity has gained or lost it, spawns and despawns aside. No result depends on it. */
    public long toggles;

    Component(int id, ArrayLayout arrayLayout, Domain domain, ProvisionalIds provisionalIds, boolean checked) {
        this.id = id;
        this.layoutState = new LayoutState(this, arrayLayout, checked);
        this.domain = domain;
        this.provisionalIds = provisionalIds;
        this.isTransient = arrayLayout.schema().storage() == Storage.TRANSIENT;
        this.isSparse = arrayLayout.schema().placement() == Placement.SPARSE;
    }

    /** Returns an index that is dense within the world. No result depends on it. */
    public int id() {
        return id;
    }

    public Schema schema() {
        return arrayLayout().schema();
    }

    /** Returns the layout that new columns get. */
    public ArrayLayout arrayLayout() {
        return layoutState.target();
    }

    public LayoutState layoutState() {
        return layoutState;
    }

    public ChangeTracker changes() {
        return changes;
    }

    public Domain domain() {
        return domain;
    }

    @Override
    public boolean isSparse() {
        return isSparse;
    }

    /** Says whether it is left out of saves and of the hash. */
    public boolean isTransient() {
        return isTransient;
    }

    @Override
    public boolean isVersioned() {
        return schema().storage() == Storage.VERSIONED;
    }

    public boolean isBoundTo(Class<?> type) {
        return recordClass == type;
    }

    public boolean isDormant() {
        return binding == null;
    }

    public Binding<?, ?> binding() {
        if (binding == null) {
            throw new IllegalStateException(this + " has no record class in this world");
        }
        return binding;
    }

    /** Returns the policy of its record if that is a {@link Relation}, and otherwise null. */
    public Relation.@Nullable Policy relation() {
        return relation;
    }

    public void requireRelation() {
        if (relation == null) {
            throw new IllegalArgumentException(this + " is not a relation. Annotate its record with @Relation.");
        }
        if (isTransient && relation == Relation.Policy.DESPAWN_SOURCE) {
            throw new IllegalArgumentException(
                    this
                            + " is transient, so it is no part of the simulation and may not despawn sources. Drop one of the two.");
        }
    }

    public void requireNotRelation() {
        if (relation != null) {
            throw new IllegalArgumentException(
                    this
                            + " is a relation, which no entity has as a component. Use link, unlink and links, and in a query linked, unlinked, mayRead or mayWrite.");
        }
    }

    /** Returns the column that has a row for each of its links, or null if it has never had one. */
    public @Nullable PageColumn linkValues() {
        return linkValues;
    }

    /** Returns the same, or a column without rows, so that a loop may take its column before it looks for links. Thread-safe. */
    public PageColumn linkValuesOrNone() {
        return linkValues != null ? linkValues : noLinkValues();
    }

    private synchronized PageColumn noLinkValues() {
        if (noLinkValues == null) {
            noLinkValues = allocate(0);
        }
        return noLinkValues;
    }

    public PageColumn allocateLinkValues(int capacity, IntSupplier usedRows, IntPredicate inUse) {
        isLink = inUse;
        linkValues = allocate(capacity, usedRows);
        return linkValues;
    }

    /** Says whether an entity, a link or the singleton has a value. */
    public boolean isInUse() {
        return singleton != null || hasLinks() || hasHolders();
    }

    boolean hasLinks() {
        return IntStream.range(0, linkValues == null ? 0 : linkValues.usedRows())
                .anyMatch(isLink);
    }

    boolean hasHolders() {
        return pages.stream().anyMatch(page -> holdersOn(page) > 0);
    }

    /** Throws if its record, where it has one, cannot take values that were stored as links, or as components. */
    public void requireFitFor(boolean links) throws IOException {
        if (!isDormant()) {
            requireFit(binding(), links);
        }
    }

    static void requireFit(Binding<?, ?> binding, boolean links) throws IOException {
        if (binding.recordClass().isAnnotationPresent(Relation.class) != links) {
            throw new IOException(binding.schema().shortName()
                    + (links ? " was a relation and no longer is" : " has become a relation")
                    + ". Change it back, or give it another name to start it empty");
        }
    }

    /** Returns how many rows have it on one of its pages. */
    public int holdersOn(Page page) {
        return isSparse ? PresentRows.count(on(page).presence(), page.start(), page.end()) : page.count();
    }

    /** Returns a column that belongs to no page, to be given back with {@link #release}. Thread-safe. */
    public PageColumn allocate(int capacity) {
        return addStandalone(new PageColumn(this, capacity));
    }

    /** Returns a column for a buffer, of which only so many first rows ever need converting or searching. */
    public PageColumn allocate(int capacity, IntSupplier usedRows) {
        PageColumn column = allocate(capacity);
        column.usedRows = usedRows;
        return column;
    }

    public @Nullable PageColumn singleton() {
        return singleton;
    }

    public PageColumn createSingleton() {
        if (singleton == null) {
            singleton = allocate(1);
        }
        return singleton;
    }

    public boolean removeSingleton() {
        if (singleton == null) {
            return false;
        }
        release(singleton);
        singleton = null;
        domain.bump();
        return true;
    }

    /** Throws what storing the value would throw, so that a structural change can fail before it begins. */
    public void check(Record value) {
        if (refusesSomeValues) {
            validator.check(value);
        }
    }

    /** Does what {@link #checkAlways} does, and also refuses a provisional id, for a value that outlives the next fence. */
    public void requireRealIds(Record value) {
        validator.requireRealIds(value);
    }

    /** Throws what storing the value would throw, even if only an accessor that the record overrides can. */
    public void checkAlways(Record value) {
        validator.check(value);
    }

    ProvisionalIds provisionalIds() {
        return provisionalIds;
    }

    /** Says whether an object without a codec is saved as null. Otherwise it fails the save. */
    public boolean resetsObjects() {
        return resetsObjects;
    }

    public void resetObjectsWithoutCodec() {
        resetsObjects = true;
    }

    /** Gives the component a record class, or none, and converts every column that is not in the new layout. */
    public void bind(
            @Nullable Binding<?, ?> newBinding, ArrayLayout newLayout, Domain newDomain, Conversion conversion) {
        binding = newBinding;
        recordClass = newBinding == null ? null : newBinding.recordClass();
        refusesSomeValues = newBinding != null && newBinding.refusesSomeValues();
        Relation declared = newBinding == null ? null : newBinding.recordClass().getAnnotation(Relation.class);
        relation = declared == null ? null : declared.onTargetDespawn();
        domain = newDomain.adopt();
        layoutState.setTarget(newLayout, false);
        forEachColumn(column -> {
            if (column.arrayLayout() != newLayout) {
                column.takeMemoryOf(conversion.convert(column, newLayout));
            }
        });
        refreshFastPaths();
    }

    /** Makes the component dormant, and drops every accessor, since those are instances of a generated class. */
    void unbind() {
        layoutState.releaseFolds();
        if (recordClass != null) {
            CompiledShapes.release(recordClass);
        }
        binding = null;
        recordClass = null;
        forEachColumn(PageColumn::forgetAccessors);
        refreshFastPaths();
    }

    @Override
    public String toString() {
        return schema().shortName();
    }

    /** Returns a column's new memory, which has the same capacity and may share arrays with the old. */
    @FunctionalInterface
    public interface Conversion {
        /** Leaves the new memory blank. */
        Conversion DISCARD = (from, to) -> new ColumnData(to, from.capacity());

        ColumnData convert(PageColumn from, ArrayLayout to);
    }
}
