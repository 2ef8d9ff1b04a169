package khora.ecs.access;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import khora.api.ecs.Column;
import khora.api.ecs.Entity;
import khora.api.ecs.Lookup;
import khora.api.generated.ByEntityBinding;
import khora.api.generated.EntityRows;
import khora.ecs.access.AccessPolicy.Use;
import khora.ecs.entity.MutationGuard;
import khora.ecs.storage.Component;
import khora.ecs.storage.EntityIndex;
import khora.ecs.storage.HotTypes;
import khora.ecs.storage.Page;
import khora.ecs.storage.PageAllocator;
import khora.ecs.storage.PageColumn;
import khora.ecs.usage.AccessCounters;
import org.jspecify.annotations.Nullable;

/**
 * One context's access to one component by entity: the part that all its lookups, and {@code get} and {@code set},
 * share. It works on <em>locations</em> from the entity index and never keeps a column, because storing a reference
 * costs a GC barrier.
 *
 * <p>As {@link EntityRows} it works on <em>resolved</em> locations, whose slot has been replaced by the row.
 */
final class ComponentAccess implements EntityRows {
    /** A type joins the {@link HotTypes} once it has been used by value so often within so many steps. */
    private static final int HOT_USES = 1000;

    private static final int HOT_STEPS = 10;

    final AccessContext context;
    final Component component;
    private final EntityIndex entityIndex;
    private final PageAllocator pages;
    private final AccessCounters counters;
    private final boolean writable;

    /** Set only for the world's own context, whose lookups a system must not borrow. */
    private final @Nullable MutationGuard guard;

    /** Set only if the component's rows may be in a transaction. */
    private final @Nullable BlockTransactions transactions;

    /** The one lookup that every caller gets under the rules of trace format 1; otherwise null. */
    private final @Nullable Lookup<?> shared;

    private @Nullable LookupPool callbackLookups;
    private @Nullable LookupPool worldLookups;
    private @Nullable Object accessor;
    private @Nullable ByEntityBinding<?> accessorType;
    private @Nullable ScopeLinks<?> links;
    /** The lookups that {@link #reportLookups} has yet to add to the counters, which workers share. */
    private int finds;

    private int usesByValue;
    private long countedFromStep;

    /** The location that any of its lookups found last. */
    int lastFound;

    /** The same in the checked mode. */
    CheckedLookup.Found lastChecked = new CheckedLookup.Found(Entity.NO_ID, EntityIndex.NOWHERE);

    /** In the checked mode, the entity that each row was last returned for. */
    final Map<Integer, CheckedLookup.Found> checkedRows = new HashMap<>();

    ComponentAccess(AccessContext context, Component component) {
        this.context = context;
        this.component = component;
        this.entityIndex = context.parts().store().entityIndex();
        this.pages = context.parts().store().pages();
        this.counters = context.parts().statistics().of(component);
        this.writable = context.policy().refusal(component, Use.WRITE) == null;
        this.guard = context.isWorld() ? context.parts().guard() : null;
        this.transactions = component.isVersioned() ? context.transactions() : null;
        this.shared =
                context.parts().store().rules().isFormatOne() ? new LookupCursor<>(this, context.isWorld()) : null;
    }

    /** Returns a lookup that is nobody else's, for the current callback or, if it is the world's own, to keep. */
    Lookup<?> newLookup(boolean ofWorld) {
        component.prepareLookups();
        if (shared != null) {
            return shared;
        }
        if (context.parts().checks() != null) {
            return new CheckedLookup<>(this, ofWorld);
        }
        if (ofWorld) {
            worldLookups = worldLookups == null ? LookupPool.forWorld(this) : worldLookups;
            return worldLookups.take(0);
        }
        callbackLookups = callbackLookups == null ? LookupPool.forCallbacks(this) : callbackLookups;
        return callbackLookups.take(context.callbacks());
    }

    /** Returns the generated accessor by entity. It has no state, so one serves every caller. */
    @SuppressWarnings("unchecked") // It was made by the same type.
    <A> A accessor(ByEntityBinding<A> type) {
        if (accessorType != type) {
            accessor = type.accessors().apply(this);
            accessorType = type;
        }
        component.prepareLookups();
        return (A) requireNonNull(accessor);
    }

    ScopeLinks<?> links() {
        links = links == null ? new ScopeLinks<>(context, component) : links;
        return links;
    }

    /** Counts a {@code get} or a {@code set} of a type that is not among the {@link HotTypes}, and returns the column. */
    @SuppressWarnings("unchecked") // The column was found by the record's class.
    Column<Record> countUseByValue(Column<?> column) {
        if (++usesByValue == HOT_USES) {
            long step = context.parts().steps().get();
            if (step - countedFromStep <= HOT_STEPS) {
                new HotType(
                                component.binding().recordClass(),
                                column.getClass(),
                                component.binding().serial())
                        .register();
            }
            usesByValue = 0;
            countedFromStep = step;
        }
        return (Column<Record>) column;
    }

    void reportLookups() {
        if (finds != 0) {
            counters.lookups += Integer.toUnsignedLong(finds);
            finds = 0;
        }
    }

    @Override
    public long idOf(Entity entity) {
        return context.idOf(entity);
    }

    @Override
    public boolean has(long entity) {
        return rowAt(find(entity)) != Lookup.ABSENT;
    }

    @Override
    public int locate(long entity) {
        return locate(entity, "reach");
    }

    int locate(long entity, String verb) {
        int location = find(entity);
        return direct(location) != null ? location : resolve(location, entity, verb);
    }

    private @Nullable Column<?> direct(int location) {
        return component.directOn(EntityIndex.pageId(location));
    }

    private int resolve(int location, long entity, String verb) {
        int row = rowAtSlowly(location);
        if (row == Lookup.ABSENT) {
            throw absent(entity, verb);
        }
        return location - EntityIndex.slot(location) + row;
    }

    private IllegalArgumentException absent(long entity, String verb) {
        component.requireNotRelation();
        context.parts().entities().require(entity, verb, component);
        return new IllegalArgumentException("Cannot " + verb + " " + component + ": " + new Entity(entity)
                + " does not have it. Add it first, or check with has.");
    }

    @Override
    public int row(int resolved) {
        return EntityIndex.slot(resolved);
    }

    @Override
    public Column<?> reader(int resolved) {
        Column<?> direct = direct(resolved);
        return direct != null ? direct : readerSlowly(resolved);
    }

    private Column<?> readerSlowly(int resolved) {
        PageColumn column = requireNonNull(component.on(EntityIndex.pageId(resolved)));
        return (transactions == null ? column : transactions.visible(column, row(resolved))).reader();
    }

    @Override
    public Column<?> writer(int resolved) {
        if (!writable) {
            context.require(component, Use.WRITE);
        }
        component.domain().bump();
        Column<?> direct = direct(resolved);
        if (direct == null) {
            return requireNonNull(component.on(EntityIndex.pageId(resolved))).writer();
        }
        component.noteDirectWrite(EntityIndex.pageId(resolved));
        return direct;
    }

    /** Returns the entity's location, which is {@link EntityIndex#NOWHERE} if it is dead. */
    int find(long entity) {
        if (guard != null && !guard.isDirect()) {
            context.require(component, Use.READ);
        }
        finds++;
        return entityIndex.locate(entity);
    }

    /** Returns the row of a location, or {@link Lookup#ABSENT} if the component is not there. */
    int rowAt(int location) {
        return component.readerOn(EntityIndex.pageId(location)) != null
                ? EntityIndex.slot(location)
                : rowAtSlowly(location);
    }

    private int rowAtSlowly(int location) {
        PageColumn column = component.on(EntityIndex.pageId(location));
        if (column == null) {
            return Lookup.ABSENT;
        }
        Page page = pages.at(location);
        component.prepareLookups(page);
        int row = page.row(location);
        return column.isPresent(row) ? row : Lookup.ABSENT;
    }

    Column<?> readerAt(int location) {
        Column<?> reader = component.readerOn(EntityIndex.pageId(location));
        return reader != null && transactions == null
                ? reader
                : columnToRead(location).reader();
    }

    PageColumn columnToRead(int location) {
        PageColumn column = columnAt(location);
        return transactions == null
                ? column
                : transactions.visible(column, pages.at(location).row(location));
    }

    PageColumn columnToWrite(int location) {
        if (!writable) {
            context.require(component, Use.WRITE);
        }
        PageColumn column = columnAt(location);
        component.domain().bump();
        return column;
    }

    private PageColumn columnAt(int location) {
        PageColumn column = component.on(EntityIndex.pageId(location));
        if (column == null || (component.isSparse() && rowAtSlowly(location) == Lookup.ABSENT)) {
            throw new IllegalStateException("The lookup of " + component
                    + " is not on an entity. Check that find did not return Lookup.ABSENT.");
        }
        return column;
    }
}
