package khora.ecs.layout;

import java.util.List;
import java.util.Set;
import khora.api.generated.Field;
import khora.api.generated.Folds;
import khora.api.layout.Layout;
import khora.ecs.storage.Component;
import khora.ecs.storage.ComponentRegistry;
import khora.ecs.storage.LayoutState;

/**
 * Has a game's loops compiled, from their first frame, for the change filters and the layouts that may come later. To
 * compile a loop again takes the JIT longer than a frame, during which the loop is interpreted.
 */
final class Precompiler {
    /** By then the JIT has long taken its profile of the accessors. */
    private static final int PROFILED_FRAMES = 300;

    private final ComponentRegistry components;
    private final Set<Layout> layouts;
    private final int minFields;
    private final boolean isScratch;
    private int prepared;
    private int frames;

    Precompiler(ComponentRegistry components, Set<Layout> layouts, int minFields, boolean isScratch) {
        this.isScratch = isScratch;
        this.components = components;
        this.layouts = layouts;
        this.minFields = minFields;
        components.expectPrecompiling();
    }

    /** Returns one for a world that must leave the accessors of other worlds' components as they are. */
    Precompiler forScratchWorld(ComponentRegistry scratch) {
        return new Precompiler(scratch, layouts, minFields, true);
    }

    /** Prepares the components that have come since the last frame. */
    void betweenFrames() {
        if (frames < PROFILED_FRAMES) {
            frames++;
            Folds.profileEveryBranch();
        }
        for (Component[] all = components.all(); prepared < all.length; prepared++) {
            prepare(all[prepared]);
        }
    }

    private void prepare(Component component) {
        if (isScratch && !component.isDormant() && component.binding().folds().claimCount() > 1) {
            return;
        }
        LayoutState state = component.layoutState();
        List<Field> fields = component.schema().fields();
        // One that starts in another layout was repacked in the run that wrote the profile.
        boolean mayMove = fields.size() >= minFields || component.arrayLayout().layout() != Layout.FIELDS;
        if (mayMove && !state.isPinned() && !layouts.isEmpty()) {
            layouts.forEach(state::prepareFor);
            if (fields.stream().anyMatch(Field::hot)) {
                state.prepareFor(Layout.SPLIT);
            }
        }
        state.prepareForFilters();
    }
}
