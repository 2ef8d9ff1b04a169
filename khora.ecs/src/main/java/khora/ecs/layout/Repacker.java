package khora.ecs.layout;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import khora.api.generated.Schema;
import khora.api.layout.Layout;
import khora.api.spi.Arrangement;
import khora.api.spi.LayoutKeeper;
import khora.api.spi.Repack;
import khora.api.spi.RepackPolicy;
import khora.ecs.entity.Gate;
import khora.ecs.storage.Component;
import khora.ecs.storage.Components;
import khora.ecs.storage.Relayout;
import khora.ecs.storage.Shape;
import org.jspecify.annotations.Nullable;

/** Makes the repacks that an engine asks for or allows, and tells of each. */
public final class Repacker implements LayoutKeeper {
    private final Components components;
    private final Census census;
    private final Gate gate;
    private Consumer<Repack> listener = _ -> {};
    private @Nullable Tuner tuner;

    public Repacker(Components components, Census census, Gate gate) {
        this.components = components;
        this.census = census;
        this.gate = gate;
    }

    @Override
    public void onRepack(Consumer<Repack> newListener) {
        listener = newListener;
    }

    @Override
    public void learn(RepackPolicy policy, LongSupplier clock, DoubleSupplier memoryPressure) {
        tuner = new Tuner(
                components,
                census,
                policy,
                clock,
                memoryPressure,
                (component, shape, reason) -> tell(component, component.shape(), shape, reason, "world"));
    }

    @Override
    public void betweenFrames() {
        if (tuner != null) {
            gate.requireIdle("Repacking");
            tuner.betweenFrames();
        }
    }

    @Override
    public void prefer(Map<String, Arrangement> arrangements) {
        components.prefer(arrangements);
    }

    @Override
    public Map<String, Arrangement> learnt() {
        Map<String, Arrangement> learnt = new TreeMap<>(components.preferred());
        for (Component component : Layouts.stored(components)) {
            if (component.isPinned()) {
                learnt.remove(component.schema().name());
            } else {
                Shape shape = tuner == null ? component.shape() : tuner.provenShape(component);
                learnt.put(component.schema().name(), shape.arrangement());
            }
        }
        return learnt;
    }

    @Override
    public void moveAll(Layout layout, String reason, String source) {
        gate.requireIdle("Repacking");
        List<Component> stored = Layouts.stored(components);
        List<Shape> before = stored.stream().map(Component::shape).toList();
        components.setDefaultLayout(Layouts.concrete(layout));
        for (int i = 0; i < stored.size(); i++) {
            Component component = stored.get(i);
            if (component.shape() != before.get(i)) {
                tell(component, before.get(i), component.shape(), reason, source);
            }
        }
    }

    @Override
    public void follow(Repack recorded) {
        gate.requireIdle("Repacking");
        Component component = components.named(recorded.component());
        if (component == null || component.isPinned()) {
            return;
        }
        Shape shape = Shape.of(component.schema(), recorded.to());
        if (!shape.isArrangedLike(component.shape())) {
            tell(component, component.shape(), shape, recorded.reason(), recorded.source());
            new Relayout(component, shape).finish();
        }
    }

    private void tell(Component component, Shape from, Shape to, String reason, String source) {
        Schema schema = component.schema();
        String subject = Layouts.namesAmong(Layouts.stored(components).stream()
                        .map(Component::schema)
                        .toList())
                .apply(schema);
        listener.accept(new Repack(schema.name(), subject, from.layout(), to.arrangement(), reason, source));
    }
}
