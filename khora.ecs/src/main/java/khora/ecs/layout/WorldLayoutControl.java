package khora.ecs.layout;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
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
import khora.ecs.storage.LayoutState;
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
    private final RepackQueue requested = new RepackQueue(this::now, BUDGET_NANOS);

    /** Whether an engine runs frames, in which a repack can be continued. */
    private boolean hasFrames;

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
    public void precompile(Set<Layout> layouts, int minFields) {
        precompiler = new Precompiler(components, layouts, minFields, false);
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

    @Override
    public void whilePaused() {
        requested.beginFrame(BUDGET_NANOS);
        continueRequested();
    }

    private void advance(long requestedNanos, long automaticNanos) {
        hasFrames = true;
        requested.beginFrame(requestedNanos);
        if (precompiler != null) {
            precompiler.betweenFrames();
        }
        continueRequested();
        if (autoRepacker != null) {
            guard.requireIdle("Repacking");
            autoRepacker.betweenFrames(automaticNanos);
        }
        requested.limitTo(BUDGET_NANOS);
    }

    private void continueRequested() {
        if (!requested.isEmpty()) {
            guard.requireIdle("Repacking");
            requested.copy();
        }
    }

    private long now() {
        return clock.getAsLong();
    }

    /** Implements {@link khora.api.ecs.World#setLayout}. */
    public void setLayout(Component component, Layout layout) {
        guard.requireIdle("setLayout");
        Layouts.requireFreeFor(component, Layouts.concrete(layout));
        moveForGame(component, Layouts.concrete(layout));
    }

    /** Implements {@link khora.api.ecs.World#setDefaultLayout}. */
    public int setDefaultLayout(Layout layout) {
        guard.requireIdle("setDefaultLayout");
        Layout concrete = Layouts.concrete(layout);
        components.setLayoutOfNewComponents(concrete);
        int moved = 0;
        for (Component component : Layouts.stored(components)) {
            if (!component.layoutState().isPinned()) {
                moved += component.arrayLayout().layout() == concrete ? 0 : 1;
                moveForGame(component, concrete);
            }
        }
        return moved;
    }

    private void moveForGame(Component component, Layout layout) {
        if (!hasFrames) {
            component.layoutState().convertTo(layout);
            return;
        }
        LayoutConversion conversion = conversionNow(component, layout);
        if (conversion != null) {
            var _ = requested.begin(conversion);
        }
    }

    /** Returns null if the component has that layout, or gets it only after the swap that it waits for. */
    private static @Nullable LayoutConversion conversionNow(Component component, Layout layout) {
        LayoutState state = component.layoutState();
        if (!state.awaitsSwap()) {
            return state.conversionTo(layout);
        }
        state.setLayoutAfterSwap(new ArrayLayout(component.schema(), layout, state.hotFields).arrangement());
        return null;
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
            } else if (component.layoutState().awaitsSwap()) {
                learnt.put(component.schema().name(), component.layoutState().layoutAfterSwap());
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
            LayoutConversion conversion = component.layoutState().isPinned() ? null : conversionNow(component, layout);
            if (conversion != null) {
                if (conversion.target() != component.arrayLayout()) {
                    report(component, component.arrayLayout(), conversion.target(), reason, source);
                }
                var _ = requested.begin(conversion);
            }
        }
    }

    @Override
    public Runnable tryOtherLayouts() {
        guard.requireIdle("Repacking");
        List<Runnable> undo = Layouts.stored(components).stream()
                .map(component -> component.layoutState().tryAnother())
                .toList();
        return () -> undo.forEach(Runnable::run);
    }

    @Override
    public SwapPreparation prepareSwap(List<Class<?>> arriving, Set<String> arraysOf, String source) {
        guard.requireIdle("Repacking");
        return new SwapRepacks(
                components, arriving, arraysOf, (component, to, reason) -> repack(component, to, reason, source));
    }

    @Override
    public void follow(Repack recorded) {
        guard.requireIdle("Repacking");
        Component component = components.named(recorded.component());
        if (component == null || !component.layoutState().allows(recorded.to().layout())) {
            return;
        }
        if (component.layoutState().awaitsSwap()) {
            component.layoutState().setLayoutAfterSwap(recorded.to());
        } else {
            var _ = repack(
                    component, ArrayLayout.of(component.schema(), recorded.to()), recorded.reason(), recorded.source());
        }
    }

    private CompletableFuture<Void> repack(Component component, ArrayLayout to, String reason, String source) {
        if (to.isArrangedLike(component.arrayLayout())) {
            LayoutConversion rest = component.layoutState().conversionTo(to.layout());
            return rest == null ? CompletableFuture.completedFuture(null) : requested.begin(rest);
        }
        report(component, component.arrayLayout(), to, reason, source);
        return requested.begin(new LayoutConversion(component, to));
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
