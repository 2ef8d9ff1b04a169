package khora.ecs.storage;

import java.util.Arrays;
import khora.api.generated.Fold;
import khora.api.layout.Layout;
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

    private boolean keepsMarking;
    private int pins;

    /** Whether it changes layouts in every frame. Its accessors then stay mixed, or they would be compiled again each time. */
    private boolean alternates;

    LayoutState(Component component, ArrayLayout target, boolean checked) {
        this.checked = checked;
        this.component = component;
        this.target = target;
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

    boolean hasPins() {
        return pins > 0;
    }

    /** Holds the component in the fields layout until {@link #unpin}. */
    public void pin() {
        convertTo(Layout.FIELDS);
        pins++;
    }

    public void unpin() {
        pins--;
    }

    /** Converts every column to a layout at once. Returns false if that was the target already. */
    public boolean convertTo(Layout layout) {
        boolean changes = layout != target.layout();
        LayoutConversion conversion = conversionTo(layout);
        if (conversion != null) {
            conversion.finish();
        }
        return changes;
    }

    /** Converts to the next layout, unless it is pinned or half converted, and returns the action that undoes that. */
    public Runnable tryAnother() {
        if (isPinned() || mixed) {
            return () -> {};
        }
        alternates = true;
        ArrayLayout before = target;
        convertTo(before.layout() == Layout.ROWS ? Layout.FIELDS : Layout.ROWS);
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

    void claimFolds() {
        if (!component.isDormant()) {
            int[] placements = target.placements();
            if (mixed || checked || alternates) {
                Arrays.fill(placements, Fold.MIXED);
            }
            component
                    .binding()
                    .folds()
                    .claim(this, placements, keepsMarking || component.changes().tracksWrites());
        }
    }

    void releaseFolds() {
        if (!component.isDormant()) {
            component.binding().folds().release(this);
            Class<?> type = component.binding().recordClass();
            // The engine's own class loader is never collected, so what was compiled for its types can serve the next
            // world.
            if (type.getClassLoader() != LayoutState.class.getClassLoader()) {
                HotTypes.release(type);
                CompiledShapes.release(type);
            }
        }
    }
}
