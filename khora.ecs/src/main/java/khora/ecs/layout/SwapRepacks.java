package khora.ecs.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import khora.api.generated.Binding;
import khora.api.generated.Schema;
import khora.api.layout.Layout;
import khora.api.spi.LayoutControl;
import khora.api.spi.LayoutSpec;
import khora.ecs.storage.ArrayLayout;
import khora.ecs.storage.Component;
import khora.ecs.storage.ComponentRegistry;
import khora.ecs.storage.Page;
import org.jspecify.annotations.Nullable;

/**
 * The repacks around one swap of plugins. In the fields layout a declaration of arrays copies nothing, and a record's new
 * version takes over every field that has not changed. So a large component that faces either goes there first, page by page.
 */
final class SwapRepacks implements LayoutControl.SwapPreparation {
    /** Reports and begins a repack, unless the component has that layout. The result completes when it has ended. */
    interface Repacker {
        CompletableFuture<Void> repack(Component component, ArrayLayout to, String reason);
    }

    private final Repacker repacker;
    private final List<Component> moved = new ArrayList<>();
    private final CompletableFuture<Void> ready;

    SwapRepacks(ComponentRegistry components, List<Class<?>> arriving, Set<String> arraysOf, Repacker repacker) {
        this.repacker = repacker;
        List<CompletableFuture<Void>> repacks = new ArrayList<>();
        for (Component component : Layouts.stored(components)) {
            String reason =
                    UsagePublisher.rowsOf(component) > Page.MAX_ROWS ? reasonFor(component, arriving, arraysOf) : null;
            if (reason != null) {
                moved.add(component);
                component.layoutState().awaitSwap();
                repacks.add(repacker.repack(component, new ArrayLayout(component.schema(), Layout.FIELDS), reason));
            }
        }
        ready = CompletableFuture.allOf(repacks.toArray(CompletableFuture<?>[]::new));
    }

    private static @Nullable String reasonFor(Component component, List<Class<?>> arriving, Set<String> arraysOf) {
        Schema now = component.schema();
        Binding<?, ?> next = arriving.stream()
                .<Binding<?, ?>>map(Binding::of)
                .filter(binding -> binding.schema().name().equals(now.name()))
                .findFirst()
                .orElse(component.isDormant() ? null : component.binding());
        if (next == null) {
            return null;
        }
        if (!next.schema().fields().equals(now.fields()) || next.schema().layout() != now.layout()) {
            return "its record is about to change";
        }
        return now.layout() == Layout.AUTO
                        && arraysOf.contains(next.recordClass().getName())
                ? "a plugin that may take its arrays is about to join"
                : null;
    }

    @Override
    public CompletableFuture<Void> ready() {
        return ready;
    }

    @Override
    public void end() {
        for (Component component : moved) {
            Schema schema = component.schema();
            component.layoutState().endSwap();
            LayoutSpec wanted = component.layoutState().layoutAfterSwap();
            if (component.layoutState().awaitsSwap()) {
                continue;
            }
            if (schema.layout() != Layout.AUTO) {
                var _ = repacker.repack(component, new ArrayLayout(schema, schema.layout()), "its record says so");
            } else if (!component.layoutState().isPinned()) {
                var _ = repacker.repack(component, ArrayLayout.of(schema, wanted), "the swap is over");
            }
        }
    }
}
