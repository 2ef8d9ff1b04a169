package khora.ecs.access;

import java.util.HashMap;
import java.util.Map;
import khora.api.ecs.Column;
import khora.api.ecs.Entity;
import khora.api.ecs.Lookup;
import khora.ecs.access.AccessPolicy.Use;
import khora.ecs.entity.MutationGuard;
import khora.ecs.storage.Component;
import khora.ecs.storage.EntityIndex;
import khora.ecs.storage.PageAllocator;
import khora.ecs.storage.PageColumn;
import khora.ecs.usage.AccessCounters;
import org.jspecify.annotations.Nullable;

/**
 * One context's access to one component by entity: the part that all its lookups, and {@code get} and {@code set},
 * share. It works on <em>locations</em> from the entity index and never keeps a column, because storing a reference
 * costs a GC barrier.
 */
final class ComponentAccess {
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
    private int finds;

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

    int locate(long entity) {
        if (guard != null && !guard.isDirect()) {
            context.require(component, Use.READ);
        }
        if ((++finds & (AccessCounters.LOOKUPS_PER_COUNT - 1)) == 0) {
            counters.lookups += AccessCounters.LOOKUPS_PER_COUNT;
        }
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
        int row = pages.at(location).row(location);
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
