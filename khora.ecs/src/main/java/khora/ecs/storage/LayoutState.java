package khora.ecs.storage;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import khora.api.generated.Field;
import khora.api.generated.Fold;
import khora.api.generated.Folds;
import khora.api.layout.Layout;
import khora.api.spi.LayoutSpec;
import org.jspecify.annotations.Nullable;

/**
 * Which layout one component has, and whether it may change. It also keeps the {@link Fold}s, the constants that
 * generated accessors are compiled with, in step with the component's memory.
 */
public final class LayoutState {
    /** A bit for each field that loops were last found to touch, or 0. The thread that advises on layouts writes it. */
    public volatile long hotFields;

    private final Component component;

    /** Whether the world is in the checked mode, whose row checks run only in the mixed state. */
    private final boolean checked;

    private ArrayLayout target;

    /** Whether a conversion is under way, so that some columns are not yet in the target layout. */
    private boolean mixed;

    /** Once present, how setters are compiled whatever change filters come and go. */
    private OptionalInt fixedMarking = OptionalInt.empty();

    private boolean awaitsPreparing;
    private boolean keepsMarking;
    private int pins;

    /** While it is kept in the fields layout for a swap, the layout that it is to get afterwards. */
    private @Nullable LayoutSpec afterSwap;

    private int awaitedSwaps;

    /** The layouts that accessors are compiled for: those that columns have, and those that they may get back or get next. */
    private final List<ArrayLayout> compiledFor = new ArrayList<>();

    /** The one of those that is the rows layout, for the threads that make accessors. */
    private volatile @Nullable ArrayLayout compiledRows;

    private volatile @Nullable ColumnData rowsStandIn;

    LayoutState(Component component, ArrayLayout target, boolean checked) {
        this.checked = checked;
        this.component = component;
        this.target = target;
        compiledFor.add(target);
    }

    ArrayLayout target() {
        return target;
    }

    boolean isMixed() {
        return mixed;
    }

    public boolean isPinned() {
        return pins > 0 || target.schema().layout() != Layout.AUTO;
    }

    /** Says whether a new version of its record gets the fields layout, whatever that record declares. */
    boolean keepsFieldsLayout() {
        return pins > 0 || awaitsSwap();
    }

    /** Says whether it is kept in the fields layout for a swap, so that no other repack may begin. */
    public boolean awaitsSwap() {
        return awaitedSwaps > 0;
    }

    /** Keeps it in the fields layout until each such call has had its {@link #endSwap}. */
    public void awaitSwap() {
        if (awaitedSwaps++ == 0) {
            afterSwap = target.arrangement();
        }
    }

    /** Says which layout it is to get once it awaits no swap. */
    public void setLayoutAfterSwap(LayoutSpec layout) {
        afterSwap = layout;
    }

    /** Returns the layout that was last asked for while it awaited a swap, or else the one that it had before. */
    public LayoutSpec layoutAfterSwap() {
        return requireNonNull(afterSwap);
    }

    /** Ends one {@link #awaitSwap}. */
    public void endSwap() {
        awaitedSwaps--;
    }

    /** Says whether a layout suits the arrays that were declared and the record, which allows the fields layout around a swap. */
    public boolean allows(Layout layout) {
        Layout declared = target.schema().layout();
        return layout == Layout.FIELDS || (pins == 0 && (declared == Layout.AUTO || declared == layout));
    }

    /** Holds the component in the fields layout until {@link #unpin}. */
    public void pin() {
        convertKeepingCode(Layout.FIELDS);
        pins++;
    }

    public void unpin() {
        pins--;
    }

    /** Converts every column to a layout at once, and has accessors compiled for that one alone. */
    public void convertTo(Layout layout) {
        convertKeepingCode(layout);
        compiledFor.retainAll(List.of(target));
        claimFolds();
    }

    /** Has accessors compiled for a layout before any column has it, so that a repack to it recompiles nothing. */
    public void prepareFor(Layout layout) {
        if (compiledFor.stream().noneMatch(each -> each.layout() == layout)) {
            compiledFor.add(new ArrayLayout(target.schema(), layout, hotFields));
            claimFolds();
        }
    }

    /** Leaves what a warm-up has compiled for the component alone, until {@link #prepareForFilters} says what is needed. */
    void awaitPreparing() {
        awaitsPreparing = true;
    }

    /** Has setters compiled so that no change filter that comes or goes recompiles them. */
    public void prepareForFilters() {
        awaitsPreparing = false;
        // Marking always is faster than asking first, so a component that is watched already keeps that.
        fixedMarking = OptionalInt.of(component.changes().tracksWrites() ? Fold.MARKED : Fold.MIXED);
        claimFolds();
    }

    private void convertKeepingCode(Layout layout) {
        LayoutConversion conversion = conversionTo(layout);
        if (conversion != null) {
            conversion.finish();
        }
    }

    /** Converts to the next layout, unless it is pinned or half converted, and returns the action that undoes that. */
    public Runnable tryAnother() {
        if (isPinned() || mixed) {
            return () -> {};
        }
        ArrayLayout before = target;
        convertKeepingCode(before.layout() == Layout.ROWS ? Layout.FIELDS : Layout.ROWS);
        return () -> {
            if (!isPinned()) {
                new LayoutConversion(component, before).finish();
            }
        };
    }

    /** Returns a conversion that has not begun, or null if every column has that layout. */
    public @Nullable LayoutConversion conversionTo(Layout layout) {
        if (layout != target.layout()) {
            return new LayoutConversion(component, new ArrayLayout(target.schema(), layout, hotFields));
        }
        return mixed ? new LayoutConversion(component, target) : null;
    }

    /** Sets the layout of new columns, and says whether some of the existing ones are still in another. */
    void setTarget(ArrayLayout newTarget, boolean someRemain) {
        target = newTarget;
        mixed = someRemain;
        if (!newTarget.schema().equals(compiledFor.getLast().schema())) {
            // Hot fields that were found, and not marked, are those of the old code.
            boolean marksHot = newTarget.schema().fields().stream().anyMatch(Field::hot);
            compiledFor.removeIf(each -> each.layout() == Layout.SPLIT && !marksHot);
            compiledFor.replaceAll(each -> new ArrayLayout(newTarget.schema(), each.layout()));
        }
        // Accessors can be compiled for only one split, so another goes as soon as no column has it.
        compiledFor.removeIf(each -> each == newTarget || (!someRemain && each.layout() == newTarget.layout()));
        compiledFor.add(newTarget);
        claimFolds();
        component.refreshFastPaths();
    }

    /**
     * Keeps setters marking, if they do now, or ends that. A plugin's new version mostly has the change filters of its old one,
     * and to stop marking in between would have the JIT compile every loop that writes the component again.
     */
    void keepMarking(boolean keep) {
        boolean kept = keepsMarking;
        keepsMarking = keep && (kept || component.changes().tracksWrites());
        if (kept && !keepsMarking) {
            claimFolds();
        }
    }

    /**
     * Returns rows that nothing reads or writes, or null if accessors are not compiled for the rows layout. While that layout is the
     * usual one, C2 checks the bounds of its arrays before a loop, whatever layout the column has, and discards the loop if the check fails. So
     * other columns need arrays that pass. Any thread.
     */
    @Nullable
    ColumnData standInForRows(int capacity) {
        ArrayLayout rows = compiledRows;
        ColumnData standIn = rowsStandIn;
        int needed = Math.min(capacity, Page.MAX_ROWS);
        if (rows != null && (standIn == null || standIn.capacity() < needed)) {
            rowsStandIn = standIn = new ColumnData(rows, needed);
        }
        return standIn;
    }

    private void noteCompiledRows() {
        ArrayLayout before = compiledRows;
        ArrayLayout rows = compiledFor.stream()
                .filter(each -> each.layout() == Layout.ROWS)
                .findAny()
                .orElse(null);
        if (rows == null ? before != null : before == null || !rows.schema().equals(before.schema())) {
            compiledRows = rows;
            rowsStandIn = null;
            component.forEachColumn(PageColumn::forgetAccessors);
            component.refreshFastPaths();
        }
    }

    void claimFolds() {
        noteCompiledRows();
        if (!component.isDormant()) {
            Folds folds = component.binding().folds();
            if (awaitsPreparing) {
                folds.claimAtLeast(this, placements(), Fold.MIXED);
            } else {
                folds.claim(this, placements(), marking());
            }
        }
    }

    private int marking() {
        return fixedMarking.orElse(keepsMarking || component.changes().tracksWrites() ? Fold.MARKED : Fold.UNMARKED);
    }

    private Map<Layout, int[]> placements() {
        // Columns that Khora 0.1 generated do not tell the fold their layout, so they are fast in only one at a time.
        boolean servesSeveral = mixed || component.binding().checksRows();
        Map<Layout, int[]> placements = new EnumMap<>(Layout.class);
        for (ArrayLayout layout : servesSeveral ? compiledFor : List.of(target)) {
            int[] ofFields = layout.placements();
            int[] ofOtherSplit = placements.put(layout.layout(), ofFields);
            for (int field = 0; field < ofFields.length; field++) {
                if (checked || (ofOtherSplit != null && ofOtherSplit[field] != ofFields[field])) {
                    ofFields[field] = Fold.MIXED;
                }
            }
        }
        return placements;
    }

    void releaseFolds() {
        if (!component.isDormant()) {
            component.binding().folds().release(this);
            Class<?> type = component.binding().recordClass();
            // What was compiled for the type goes on serving other worlds. If the type is of the engine's own
            // class loader, which is never collected, it can also serve the next world.
            if (component.binding().folds().claimCount() == 0
                    && type.getClassLoader() != LayoutState.class.getClassLoader()) {
                HotTypes.release(type);
                CompiledShapes.release(type);
            }
        }
    }
}
