package khora.ecs.storage;

import org.jspecify.annotations.Nullable;

/**
 * Moves single rows between {@linkplain Page#strips plain} pages in one loop, where {@link Rows} needs a dozen small
 * ones. It leaves the same rows in the same order, and declines whatever takes more: a page that must grow, or that would
 * be emptied. The {@code add_remove} benchmark measures it.
 */
final class PlainMoves {
    private final Directory directory;

    PlainMoves(Directory directory) {
        this.directory = directory;
    }

    /** Moves a row to the archetype that differs by one component, and returns its new page; or null, having done nothing. */
    @Nullable
    Page move(long entity, Page source, int row, Archetype to, Component toggled, boolean gains) {
        Page last = source.archetype().last;
        Page target = to.last;
        if (last == null || target == null || target.count == 0 || last.count == 1) {
            return null;
        }

        Object[] sources = source.strips;
        Object[] lasts = last.strips;
        Object[] targets = target.strips;
        int newRow = target.count;
        if (sources == null || lasts == null || targets == null || newRow == target.entities.length) {
            return null;
        }
        int lastRow = last.count - 1;
        // The two lists of strips are the same but for the toggled component's, which begin here.
        int gap = toggled.on(gains ? target : source).firstStrip;
        int shift = targets.length - sources.length;
        for (int strip = 0; strip < sources.length; strip++) {
            Object from = sources[strip];
            if (strip < gap) {
                Strips.copyRow(from, row, targets[strip], newRow, 1);
            } else if (strip + shift >= gap) {
                Strips.copyRow(from, row, targets[strip + shift], newRow, 1);
            }
            Strips.copyRow(lasts[strip], lastRow, from, row, 1);
        }
        long filler = last.entities[lastRow];
        source.entities[row] = filler;
        directory.place(filler, source.id(), row);
        target.entities[newRow] = entity;
        directory.place(entity, target.id(), newRow);
        last.count = lastRow;
        target.count = newRow + 1;
        source.archetype().grow(-1);
        to.grow(1);
        return target;
    }
}
