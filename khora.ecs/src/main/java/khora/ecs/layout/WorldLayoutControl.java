package khora.ecs.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import khora.api.generated.Schema;
import khora.api.layout.Layout;
import khora.api.spi.LayoutControl;
import khora.api.spi.LayoutSpec;
import khora.api.spi.Repack;
import khora.api.spi.RepackPolicy;
import khora.ecs.entity.MutationGuard;
import khora.ecs.storage.ArrayLayout;
import khora.ecs.storage.Component;
import khora.ecs.storage.ComponentRegistry;
import khora.ecs.storage.LayoutConversion;
import org.jspecify.annotations.Nullable;

/**
 * The engine's handle on a world's layouts: makes the repacks that it asks for, switches automatic ones on, and reports
 * each to a listener.
 */
public final class WorldLayoutControl implements LayoutControl {
    /** How long a repack that was asked for may copy in a frame without spare time. It is the default of automatic ones. */
    private static final long BUDGET_NANOS = 4_000_000;

    private final ComponentRegistry components;
    private final UsagePublisher usagePublisher;
    private final MutationGuard guard;
    /** The repacks that were asked for and have not ended. */
    private final List<LayoutConversion> requested = new ArrayList<>();

    /** The time that they may take in this frame, and that they have taken. */
    private long requestedBudgetNanos = BUDGET_NANOS;

    private long spentNanos;
    private long automaticBudgetNanos;
    private @Nullable Precompiler precompiler;

    private LongSupplier clock = System::nanoTime;
    private Consumer<Repack> listener = _ -> {};
    private @Nullable AutoRepacker autoRepacker;

    public WorldLayoutControl(ComponentRegistry components, UsagePublisher usagePublisher, MutationGuard guard) {
        this.components = components;
        this.usagePublisher = usagePublisher;
        this.guard = guard;
    }

    @Override
    public void onRepack(Consumer<Repack> newListener) {
        listener = newListener;
    }

    @Override
    public void learn(RepackPolicy policy, LongSupplier clock, DoubleSupplier memoryPressure) {
        this.clock = clock;
        automaticBudgetNanos = policy.budgetNanos();
        autoRepacker = new AutoRepacker(
                components,
                usagePublisher,
                policy,
                clock,
                memoryPressure,
                (component, arrayLayout, reason) ->
                        report(component, component.arrayLayout(), arrayLayout, reason, "world"));
    }

    @Override
    public void precompile(Set<Layout> fatLayouts, Set<Layout> thinLayouts) {
        precompiler = new Precompiler(components, fatLayouts, thinLayouts, false);
    }

    @Override
    public Consumer<LayoutControl> imitation() {
        Map<String, LayoutSpec> present = learnt();
        Precompiler own = precompiler;
        return other -> {
            WorldLayoutControl scratch = (WorldLayoutControl) other;
            scratch.prefer(present);
            scratch.precompiler = own == null ? null : own.forScratchWorld(scratch.components);
        };
    }

    @Override
    public void betweenFrames(long spareNanos) {
        advance(spareNanos, spareNanos);
    }

    @Override
    public void withinFrame(long slackNanos) {
        advance(Math.min(slackNanos, BUDGET_NANOS), Math.min(slackNanos, automaticBudgetNanos));
    }

    private void advance(long requestedNanos, long automaticNanos) {
        spentNanos = 0;
        requestedBudgetNanos = requestedNanos;
        if (precompiler != null) {
            precompiler.betweenFrames();
        }
        if (!requested.isEmpty()) {
            guard.requireIdle("Repacking");
            copyRequested();
        }
        if (autoRepacker != null) {
            guard.requireIdle("Repacking");
            autoRepacker.betweenFrames(automaticNanos);
        }
        requestedBudgetNanos = Math.min(requestedNanos, BUDGET_NANOS);
    }

    @Override
    public void prefer(Map<String, LayoutSpec> arrangements) {
        components.prefer(arrangements);
    }

    @Override
    public Map<String, LayoutSpec> learnt() {
        Map<String, LayoutSpec> learnt = new TreeMap<>(components.preferred());
        for (Component component : Layouts.stored(components)) {
            if (component.layoutState().isPinned()) {
                learnt.remove(component.schema().name());
            } else {
                ArrayLayout arrayLayout =
                        autoRepacker == null ? component.arrayLayout() : autoRepacker.provenLayout(component);
                learnt.put(component.schema().name(), arrayLayout.arrangement());
            }
        }
        return learnt;
    }

    @Override
    public void moveAll(Layout layout, String reason, String source) {
        guard.requireIdle("Repacking");
        components.setLayoutOfNewComponents(Layouts.concrete(layout));

        for (Component component : Layouts.stored(components)) {
            LayoutConversion conversion = component.layoutState().isPinned()
                    ? null
                    : component.layoutState().conversionTo(layout);
            if (conversion != null) {
                if (conversion.target() != component.arrayLayout()) {
                    report(component, component.arrayLayout(), conversion.target(), reason, source);
                }
                request(conversion);
            }
        }
        copyRequested();
    }

    @Override
    public Runnable tryOtherLayouts() {
        guard.requireIdle("Repacking");
        List<Runnable> undo = Layouts.stored(components).stream()
                .map(component -> component.layoutState().tryAnother())
                .toList();
        return () -> undo.forEach(Runnable::run);
    }

    /** Advances each by one page at least, so that all have begun after the first call. */
    private void copyRequested() {
        long start = clock.getAsLong() - spentNanos;
        requested.removeIf(conversion -> conversion.advance(() -> clock.getAsLong() - start < requestedBudgetNanos));
        spentNanos = clock.getAsLong() - start;
    }

    private void request(LayoutConversion conversion) {
        requested.removeIf(earlier -> earlier.component() == conversion.component());
        requested.add(conversion);
    }

    @Override
    public void follow(Repack recorded) {
        guard.requireIdle("Repacking");
        Component component = components.named(recorded.component());
        if (component == null || component.layoutState().isPinned()) {
            return;
        }
        ArrayLayout arrayLayout = ArrayLayout.of(component.schema(), recorded.to());
        if (!arrayLayout.isArrangedLike(component.arrayLayout())) {
            report(component, component.arrayLayout(), arrayLayout, recorded.reason(), recorded.source());
            request(new LayoutConversion(component, arrayLayout));
            copyRequested();
        }
    }

    private void report(Component component, ArrayLayout from, ArrayLayout to, String reason, String source) {
        Schema schema = component.schema();
        String subject = Layouts.namesAmong(Layouts.stored(components).stream()
                        .map(Component::schema)
                        .toList())
                .apply(schema);
        listener.accept(new Repack(schema.name(), subject, from.layout(), to.arrangement(), reason, source));
    }
}
