package khora.ecs.storage;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reorders an archetype's rows by integer keys with a stable radix sort. Keeps its scratch memory between sorts. */
public final class RowSorter {
    /** Three passes cover an int, and the counts of one fit the first-level cache. */
    private static final int DIGIT_BITS = 11;

    private final EntityStore store;
    private final int[] counts = new int[1 << DIGIT_BITS];
    private int[] order = {};
    private int[] spare = {};
    private long[] entities = {};

    /**
     * By component id, a flat copy of an archetype's column. The component does not know of it, so a
     * repack has no copy to convert.
     * One that no longer matches its component is replaced at the next sort.
     */
    private @Nullable PageColumn[] copies = new PageColumn[0];

    public RowSorter(EntityStore store) {
        this.store = store;
        store.rows().onShrink(this::releaseScratch);
    }

    private void releaseScratch() {
        order = spare = new int[0];
        entities = new long[0];
        copies = new PageColumn[0];
    }

    /**
     * Sorts two runs of an archetype's rows as if they were one. The second may be empty.
     *
     * @param keys from {@code first} on, those of the first run's rows and then of the second's
     */
    public void sort(Archetype archetype, Runs runs, int[] keys, int first) {
        if (isSorted(keys, first, runs.rows())) {
            return;
        }
        computeOrder(keys, first, runs.rows());
        for (int done = 0; done < runs.rows(); done += runs.rowsOnPage(done)) {
            store.pages().unpack(runs.page(archetype, done));
        }
        for (Component component : archetype.components()) {
            if (component.arrayLayout().arrayCount() > 0 || component.changes().isWatched()) {
                permute(archetype, runs, component);
            }
        }
        for (Component component : store.components().sparse()) {
            if (isOnAnyPage(component, archetype, runs)) {
                permute(archetype, runs, component);
                component.domain().bump();
            }
        }
        permuteEntities(archetype, runs);
        archetype.changed();
    }

    private static boolean isSorted(int[] keys, int first, int count) {
        for (int i = first + 1; i < first + count; i++) {
            if (keys[i - 1] > keys[i]) {
                return false;
            }
        }
        return true;
    }

    private void computeOrder(int[] keys, int first, int count) {
        if (order.length < count) {
            order = new int[count + count / 8];
            spare = new int[order.length];
            entities = new long[order.length];
        }
        int differing = 0;
        for (int i = 0; i < count; i++) {
            order[i] = i;
            differing |= keys[first + i] ^ keys[first];
        }
        for (int shift = 0; shift < Integer.SIZE; shift += DIGIT_BITS) {
            if ((differing >>> shift & (counts.length - 1)) != 0) {
                sortByDigit(keys, first, count, shift);
            }
        }
    }

    private void sortByDigit(int[] keys, int first, int count, int shift) {
        Arrays.fill(counts, 0);
        for (int i = 0; i < count; i++) {
            counts[digit(keys[first + i], shift)]++;
        }
        for (int digit = 0, position = 0; digit < counts.length; digit++) {
            int size = counts[digit];
            counts[digit] = position;
            position += size;
        }
        for (int i = 0; i < count; i++) {
            spare[counts[digit(keys[first + order[i]], shift)]++] = order[i];
        }
        int[] sorted = spare;
        spare = order;
        order = sorted;
    }

    private int digit(int key, int shift) {
        return (key ^ Integer.MIN_VALUE) >>> shift & (counts.length - 1);
    }

    private static boolean isOnAnyPage(Component component, Archetype archetype, Runs runs) {
        for (int done = 0; done < runs.rows(); done += runs.rowsOnPage(done)) {
            if (component.on(runs.page(archetype, done).id()) != null) {
                return true;
            }
        }
        return false;
    }

    private void permute(Archetype archetype, Runs runs, Component component) {
        PageColumn copy = copyFor(component, runs.rows());
        for (int done = 0; done < runs.rows(); done += runs.rowsOnPage(done)) {
            PageColumn column = store.pages().sideColumn(runs.page(archetype, done), component);
            copy.moveRows(column, runs.row(done), done, runs.rowsOnPage(done));
        }
        for (int done = 0; done < runs.rows(); done += runs.rowsOnPage(done)) {
            PageColumn column = component.on(runs.page(archetype, done));
            int row = runs.row(done);
            int rows = runs.rowsOnPage(done);
            column.gather(copy, order, done, done + rows, row);
            for (int i = 0; column.hasBookkeeping() && i < rows; i++) {
                column.copyBookkeeping(copy, order[done + i], row + i, 1);
            }
        }
        copy.dropReferences(0, runs.rows());
    }

    private PageColumn copyFor(Component component, int rows) {
        if (component.id() >= copies.length) {
            copies = Arrays.copyOf(copies, component.id() + 1);
        }
        PageColumn copy = copies[component.id()];
        if (copy == null || copy.capacity() < rows || !copy.matchesComponent()) {
            copy = copies[component.id()] = new PageColumn(component, order.length);
        }
        return copy;
    }

    private void permuteEntities(Archetype archetype, Runs runs) {
        for (int done = 0; done < runs.rows(); done += runs.rowsOnPage(done)) {
            System.arraycopy(
                    runs.page(archetype, done).entities, runs.row(done), entities, done, runs.rowsOnPage(done));
        }
        for (int done = 0; done < runs.rows(); done += runs.rowsOnPage(done)) {
            Page page = runs.page(archetype, done);
            int row = runs.row(done);
            for (int i = 0, rows = runs.rowsOnPage(done); i < rows; i++) {
                store.rows().assignRow(entities[order[done + i]], page, row + i);
            }
        }
    }
}
