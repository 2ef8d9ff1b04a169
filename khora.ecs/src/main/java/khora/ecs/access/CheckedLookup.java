package khora.ecs.access;

import khora.api.ecs.Column;
import khora.api.ecs.Lookup;
import khora.ecs.storage.ArrayLayout;
import khora.ecs.storage.Component;
import khora.ecs.storage.EntityIndex;
import khora.ecs.storage.Page;
import khora.ecs.storage.PageColumn;
import org.jspecify.annotations.Nullable;

/**
 * A lookup in the checked mode. Two entities on different pages often have the same row, so the rows that it returns
 * carry their page in the upper bits. Its accessors check those bits and take them off.
 */
final class CheckedLookup<C extends Column<?>> implements Lookup<C> {
    private static final int TAG_SHIFT = Integer.numberOfTrailingZeros(Page.MAX_ROWS);

    /** As many as keep a row positive. */
    private static final int TAGS = (1 << (Integer.SIZE - 1 - TAG_SHIFT)) - 1;

    private final ComponentAccess access;
    private final boolean ofWorld;
    private final long callback;

    /** The entity that it has found, or null if it follows the other lookups. */
    private @Nullable Found found;

    /** An entity, and where it was when it was found. */
    record Found(long entity, int location) {}

    CheckedLookup(ComponentAccess access, boolean ofWorld) {
        this.access = access;
        this.ofWorld = ofWorld;
        this.callback = access.context.callbacks();
    }

    @Override
    public int find(long entity) {
        requireInCallback("a lookup of ");
        int location = access.find(entity);
        found = access.lastChecked = new Found(entity, location);
        int row = access.rowAt(location);
        if (row == ABSENT) {
            return ABSENT;
        }
        access.checkedRows.put(tagOf(location) | row, found);
        return tagOf(location) | row;
    }

    /** Accessors that an earlier release generated cannot take a tag off, so their rows get none. */
    private int tagOf(int location) {
        return access.component.binding().checksRows() ? (1 + EntityIndex.pageId(location) % TAGS) << TAG_SHIFT : 0;
    }

    @Override
    public C read() {
        Found at = current();
        return accessor(at, access.columnToRead(at.location()), false);
    }

    @Override
    public C write() {
        Found at = current();
        PageColumn column = access.columnToWrite(at.location());
        if (ofWorld) {
            column.noteWriterKept();
        }
        return accessor(at, column, true);
    }

    private Found current() {
        requireInCallback("a lookup of ");
        return found != null ? found : access.lastChecked;
    }

    @SuppressWarnings("unchecked") // The component was found by the same type.
    private C accessor(Found at, PageColumn column, boolean writable) {
        Component component = access.component;
        PageColumn onPage = component.on(EntityIndex.pageId(at.location()));
        ArrayLayout layout = column.arrayLayout();
        int tag = tagOf(at.location());
        return (C) column.checkedAccessor(writable, false, row -> {
            requireInCallback("a lookup's column of ");
            if (hasMoved(at)
                    || component.on(EntityIndex.pageId(at.location())) != onPage
                    || column.arrayLayout() != layout) {
                throw keptPastAChange();
            }
            if ((row & -Page.MAX_ROWS) != tag) {
                throw new IllegalStateException(
                        subject() + " used a lookup's column of " + component + " at a row that is"
                                + " not from its last find, so it may be another entity's. Use each row before the next find, or"
                                + " take one lookup for each entity.");
            }
            Found earlier = tag == 0 ? null : access.checkedRows.get(row);
            if (earlier != null && hasMoved(earlier)) {
                throw keptPastAChange();
            }
            return row - tag;
        });
    }

    private boolean hasMoved(Found at) {
        return access.context.parts().store().entityIndex().locate(at.entity()) != at.location();
    }

    private IllegalStateException keptPastAChange() {
        return MisuseChecks.keptTooLong(
                subject(), "a row or a column from a lookup of " + access.component, "a structural change");
    }

    private void requireInCallback(String what) {
        if (!ofWorld && access.context.callbacks() != callback) {
            throw MisuseChecks.keptTooLong(subject(), what + access.component, "its callback");
        }
    }

    private String subject() {
        return access.context.policy().subject();
    }
}
