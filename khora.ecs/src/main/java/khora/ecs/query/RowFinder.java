package khora.ecs.query;

import khora.ecs.storage.Archetype;
import khora.ecs.storage.ArchetypeMatch;
import khora.ecs.storage.ChangeWatcher;
import khora.ecs.storage.Component;
import khora.ecs.storage.Page;
import khora.ecs.storage.PageColumn;
import khora.ecs.storage.RowBitSet;

/**
 * Finds the rows that match a plan. Where whole archetypes match, the ranges are kept until one of them changes.
 * Otherwise the bit sets of pending changes and of sparse components are combined, 64 rows at a time.
 */
public final class RowFinder {
    private final QueryPlan plan;
    private boolean joinsSlices;
    private final RowRanges ranges = new RowRanges();
    private long cachedVersion = -1;

    /** Creates a finder that, if asked to, gives neighbouring slices of a packed page as one range. */
    public RowFinder(QueryPlan plan, boolean joinsSlices) {
        this.plan = plan;
        this.joinsSlices = joinsSlices;
    }

    /** Stops joining slices. Called before the first refresh. */
    public void keepSlicesApart() {
        joinsSlices = false;
    }

    public RowRanges ranges() {
        return ranges;
    }

    /**
     * Brings the ranges up to date, and counts the pending changes as seen. Returns false if the ranges have not
     * changed.
     *
     * @param midWrite whether the caller may be holding a writable accessor of a watched component
     */
    public boolean refresh(boolean midWrite) {
        if (!plan.filtersRows && !plan.looksAtRows) {
            return cachedVersion != plan.match.version() && findPages();
        }
        for (ChangeWatcher watcher : plan.watchers) {
            watcher.component().changes().collect(midWrite);
        }
        findRows(plan.watchers.length > 0);
        for (ChangeWatcher watcher : plan.watchers) {
            watcher.clear();
        }
        return true;
    }

    /** Finds the rows as if there were no change filter, and leaves the pending changes alone. */
    void refreshUnfiltered() {
        if (plan.looksAtRows) {
            findRows(false);
        } else if (plan.filtersRows || cachedVersion != plan.match.version()) {
            findPages();
        }
    }

    private boolean findPages() {
        ArchetypeMatch match = plan.match;
        ranges.clear();
        Page previous = null;
        for (int i = 0; i < match.size(); i++) {
            Archetype archetype = match.get(i);
            archetype.noteCached();
            for (int index = 0; index < archetype.pageCount(); index++) {
                Page page = archetype.page(index);
                if (joinsSlices && previous != null && page.follows(previous) && agreeOnOptional(page, previous)) {
                    ranges.extendLast(page.count());
                } else {
                    ranges.add(page, page.start(), page.end());
                }
                previous = page;
            }
        }
        cachedVersion = match.version();
        return true;
    }

    private boolean agreeOnOptional(Page a, Page b) {
        for (Component component : plan.optional) {
            if (component.on(a.id()) != component.on(b.id())) {
                return false;
            }
        }
        return true;
    }

    private void findRows(boolean onlyChanged) {
        ranges.clear();
        for (int i = 0; i < plan.match.size(); i++) {
            Archetype archetype = plan.match.get(i);
            for (int index = 0; index < archetype.pageCount(); index++) {
                Page page = archetype.page(index);
                if (!onlyChanged || mayHaveChanges(page)) {
                    findRowsOn(page, onlyChanged);
                }
            }
        }
    }

    private boolean mayHaveChanges(Page page) {
        for (ChangeWatcher watcher : plan.watchers) {
            PageColumn column = watcher.component().on(page.id());
            if (column != null && watcher.pending(column).mayHaveAny()) {
                return true;
            }
        }
        return false;
    }

    private void findRowsOn(Page page, boolean onlyChanged) {
        for (int word = page.start() / Long.SIZE; word < RowBitSet.wordsFor(page.end()); word++) {
            long rows = RowBitSet.span(word, page.start(), page.end());
            if (onlyChanged) {
                rows &= changed(page, word);
            }
            if (rows != 0) {
                addRuns(page, word, passing(plan, page, word, rows), presenceEdges(page, word));
            }
        }
    }

    private long changed(Page page, int word) {
        long rows = 0;
        for (ChangeWatcher watcher : plan.watchers) {
            PageColumn column = watcher.component().on(page.id());
            rows |= column == null ? 0 : watcher.pending(column).word(word);
        }
        return rows;
    }

    /** Returns those of some rows, given as the bits of one word, that pass the terms on sparse components and links. */
    static long passing(QueryPlan plan, Page page, int word, long candidates) {
        long rows = candidates;
        for (Component component : plan.requiredSparse) {
            rows &= having(component, page, word);
        }
        for (Component component : plan.excludedSparse) {
            rows &= ~having(component, page, word);
        }
        for (Component[] alternatives : plan.anyWithSparse) {
            long any = 0;
            for (Component component : alternatives) {
                any |= having(component, page, word);
            }
            rows &= any;
        }
        for (LinkTerm term : plan.linkTerms) {
            for (long left = rows; left != 0; left &= left - 1) {
                int bit = Long.numberOfTrailingZeros(left);
                rows &= term.accepts(page.entities()[word * Long.SIZE + bit]) ? -1L : ~(1L << bit);
            }
        }
        return rows;
    }

    /** Returns the rows that differ from the row before in whether they have some optional sparse component. */
    private long presenceEdges(Page page, int word) {
        long edges = 0;
        for (Component component : plan.optional) {
            if (component.isSparse()) {
                long present = having(component, page, word);
                long carried = word == 0 ? 0 : having(component, page, word - 1) >>> (Long.SIZE - 1);
                edges |= present ^ (present << 1 | carried);
            }
        }
        return edges;
    }

    private static long having(Component component, Page page, int word) {
        PageColumn column = component.on(page.id());
        if (column == null) {
            return 0;
        }
        return component.isSparse() ? column.presence().word(word) : -1L;
    }

    /** Adds each run of set bits as a range. A run also ends before a row that is among the edges. */
    private void addRuns(Page page, int word, long rows, long edges) {
        for (long left = rows; left != 0; ) {
            int first = Long.numberOfTrailingZeros(left);
            long stops = (~left | edges) & (-2L << first);
            int end = Long.numberOfTrailingZeros(stops);
            int start = word * Long.SIZE + first;
            if (ranges.lastEndsAt(page, start) && (edges >>> first & 1) == 0) {
                ranges.extendLast(end - first);
            } else {
                ranges.add(page, start, start + end - first);
            }
            left = end == Long.SIZE ? 0 : left & (-1L << end);
        }
    }
}
