package khora.ecs.query;

import khora.api.ecs.Query.SortKeys;
import khora.ecs.access.AccessContext;
import khora.ecs.access.WorldParts;
import khora.ecs.storage.Archetype;
import khora.ecs.storage.Page;
import khora.ecs.storage.Runs;

/** Asks a game for the keys of a query's rows, and has them sorted: all at once, or a few in each call. */
final class QuerySorter {
    private final AccessContext world;
    private final WorldParts parts;
    private final QueryPlan plan;
    private final RowFinder finder;
    private final RowBlock block;
    private final Runs runs = new Runs();
    private final RowRanges selected = new RowRanges();
    private int[] keys = {};
    private int[] blockKeys = {};

    QuerySorter(AccessContext world, QueryPlan plan, RowFinder finder) {
        if (plan.filtersRows) {
            throw new IllegalStateException(plan.subject()
                    + " picks rows by changes, links, or sparse or transient components, and only whole archetypes can be sorted. Sort"
                    + " with a query that does not.");
        }
        this.world = world;
        this.parts = world.parts();
        this.plan = plan;
        this.finder = finder;
        block = new RowBlock(world, plan, null);
    }

    void sortAll(SortKeys sortKeys) {
        finder.refreshUnfiltered();
        collectKeys(finder.ranges(), sortKeys);
        for (int i = 0, first = 0; i < plan.match.size(); i++) {
            Archetype archetype = plan.match.get(i);
            runs.selectAll(archetype.size());
            parts.sorter().sort(archetype, runs, keys, first);
            first += archetype.size();
        }
    }

    /** The turns of a round go through the archetypes one after another. */
    void sortSome(long turn, int maxRows, SortKeys sortKeys) {
        if (maxRows < 2) {
            throw new IllegalArgumentException(
                    plan.subject() + " cannot be sorted " + maxRows + " rows at a time. Allow 2 or more.");
        }
        int runLength = maxRows / 2;
        int turns = 0;
        for (int i = 0; i < plan.match.size(); i++) {
            turns += Runs.turnsPerRound(plan.match.get(i).size(), runLength);
        }
        for (int i = 0, first = 0, left = Math.floorMod(turn, Math.max(1, turns)); i < plan.match.size(); i++) {
            Archetype archetype = plan.match.get(i);
            int own = Runs.turnsPerRound(archetype.size(), runLength);
            if (left < own) {
                runs.select(archetype.size(), runLength, Math.floorDiv(turn, turns), left);
                sortRuns(archetype, first, sortKeys);
                return;
            }
            left -= own;
            first += archetype.size();
        }
    }

    /** Sorts the selected runs of an archetype, before which the query has so many rows. */
    private void sortRuns(Archetype archetype, int rowsBefore, SortKeys sortKeys) {
        finder.refreshUnfiltered();
        selected.clear();
        selected.addSlice(finder.ranges(), rowsBefore + runs.firstStart(), runs.firstRows());
        selected.addSlice(finder.ranges(), rowsBefore + runs.secondStart(), runs.secondRows());
        collectKeys(selected, sortKeys);
        parts.sorter().sort(archetype, runs, keys, 0);
    }

    private void collectKeys(RowRanges ranges, SortKeys sortKeys) {
        if (keys.length < ranges.rows()) {
            keys = new int[ranges.rows() + ranges.rows() / 8];
        }
        parts.guard().enterLoop();
        try {
            for (int range = 0, collected = 0; range < ranges.count(); range++) {
                block.pointAt(ranges, range);
                if (blockKeys.length < block.end()) {
                    blockKeys = new int[Math.max(block.end(), Page.MAX_ROWS)];
                }
                sortKeys.fill(block, blockKeys);
                System.arraycopy(blockKeys, block.start(), keys, collected, block.end() - block.start());
                collected += block.end() - block.start();
            }
        } finally {
            parts.guard().leaveLoop();
            block.clear();
            world.endCallback();
        }
    }
}
