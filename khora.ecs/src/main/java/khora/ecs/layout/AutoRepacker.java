package khora.ecs.layout;

import java.util.Arrays;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import khora.api.spi.RepackPolicy;
import khora.ecs.storage.ArrayLayout;
import khora.ecs.storage.Component;
import khora.ecs.storage.ComponentRegistry;
import khora.ecs.storage.LayoutConversion;
import khora.ecs.usage.AccessCounters;
import khora.ecs.usage.AccessDelta;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Feeds each frame's counts to the learners, and carries out their decisions. A component gets a learner when it is
 * first advised to change its layout, so nothing is measured until then. Only one component at a time is repacked and
 * judged, since components share systems and so would distort each other's times.
 */
final class AutoRepacker {
    private static final Logger LOG = LoggerFactory.getLogger(AutoRepacker.class);

    /** The first guess at a repack's cost: the JIT's part, if it has to compile a loop again, then the copy's. */
    private static final double RECOMPILE_NANOS = 20e6;

    private static final double COPY_NANOS_PER_BYTE = 1;

    /** Is told of a repack before the component has its new layout. */
    interface Listener {
        void repacking(Component component, ArrayLayout arrayLayout, String reason);
    }

    private static final class Tuned {
        final Component component;
        final LayoutLearner learner;
        final AccessDelta counts;

        Tuned(Component component, AccessCounters counters, LayoutLearner learner) {
            this.component = component;
            this.learner = learner;
            counts = new AccessDelta(counters);
            counts.update();
        }
    }

    private final ComponentRegistry components;
    private final UsagePublisher usagePublisher;
    private final RepackPolicy policy;
    private final LongSupplier clock;
    private final DoubleSupplier memoryPressure;
    private final Listener listener;
    private @Nullable Tuned[] byComponentId = new Tuned[0];
    private @Nullable Tuned settling;
    private @Nullable LayoutConversion copying;
    private boolean declining;
    private int framesInRound;

    AutoRepacker(
            ComponentRegistry components,
            UsagePublisher usagePublisher,
            RepackPolicy policy,
            LongSupplier clock,
            DoubleSupplier memoryPressure,
            Listener listener) {
        this.components = components;
        this.usagePublisher = usagePublisher;
        this.policy = policy;
        this.clock = clock;
        this.memoryPressure = memoryPressure;
        this.listener = listener;
    }

    void betweenFrames(long budgetNanos) {
        for (Tuned tuned : byComponentId) {
            if (tuned != null) {
                AccessDelta counts = tuned.counts;
                counts.update();
                tuned.learner.pattern.addFrame(
                        (double) counts.rowsScanned, (double) counts.lookups, (double) counts.nanos);
            }
        }
        if (++framesInRound == LayoutLearner.ROUND_FRAMES) {
            framesInRound = 0;
            for (Component component : components.all()) {
                endRound(component);
            }
        }
        if (copying != null) {
            copy(copying, budgetNanos);
        }
    }

    private void endRound(Component component) {
        LayoutCandidate candidate = usagePublisher.candidateFor(component);
        if (candidate != null && candidate.arrayLayout().schema() != component.schema()) {
            candidate = null;
        }
        Tuned tuned = tunedOf(component);
        if (tuned != null && !isStillTunable(tuned)) {
            byComponentId[component.id()] = null;
            settling = settling == tuned ? null : settling;
        } else if (tuned != null) {
            if (settling == null || settling == tuned) {
                decide(tuned, candidate);
            }
            tuned.learner.pattern.beginRound();
        } else if (candidate != null
                && isFree(component)
                && !candidate.arrayLayout().isArrangedLike(component.arrayLayout())) {
            startTuning(component);
        }
    }

    private @Nullable Tuned tunedOf(Component component) {
        return component.id() < byComponentId.length ? byComponentId[component.id()] : null;
    }

    /**
     * Says whether a learner's measurements still apply. They do not once the component is pinned, gets another schema,
     * or is converted by the game.
     */
    private static boolean isStillTunable(Tuned tuned) {
        ArrayLayout expected = tuned.learner.arrayLayout();
        Component component = tuned.component;
        return isFree(component)
                && expected.schema() == component.schema()
                && expected.isArrangedLike(component.arrayLayout());
    }

    private static boolean isFree(Component component) {
        return !component.layoutState().isPinned() && !component.layoutState().awaitsSwap();
    }

    private void startTuning(Component component) {
        double bytes = (double) UsagePublisher.rowsOf(component)
                * component.arrayLayout().bytesPerRow();
        byComponentId = Arrays.copyOf(byComponentId, Math.max(byComponentId.length, component.id() + 1));
        byComponentId[component.id()] = new Tuned(
                component,
                usagePublisher.countersOf(component),
                new LayoutLearner(policy, component.arrayLayout(), RECOMPILE_NANOS + bytes * COPY_NANOS_PER_BYTE));
    }

    private void decide(Tuned tuned, @Nullable LayoutCandidate candidate) {
        LayoutLearner.Decision decision = tuned.learner.endRound(candidate);
        if (decision != null && copying == null && hasMemoryFor(tuned.component)) {
            listener.repacking(tuned.component, decision.arrayLayout(), decision.reason());
            tuned.learner.moved(decision.arrayLayout(), !decision.undoes());
            copying = new LayoutConversion(tuned.component, decision.arrayLayout());
        }
        settling = tuned.learner.isSettling() ? tuned : null;
    }

    private boolean hasMemoryFor(Component component) {
        double pressure = memoryPressure.getAsDouble();
        boolean isShort = pressure >= policy.memoryPressure();
        if (isShort && !declining) {
            LOG.info("{} is not repacked while {}% of the memory is in use", component, Math.round(pressure * 100));
        }
        declining = isShort;
        return !isShort;
    }

    private void copy(LayoutConversion conversion, long budgetNanos) {
        long start = clock.getAsLong();
        if (conversion.advance(() -> clock.getAsLong() - start < budgetNanos)) {
            copying = null;
        }
        if (settling != null) {
            settling.learner.copied(clock.getAsLong() - start);
        }
    }

    /** Returns the component's layout or, while that is on trial, the one before it. */
    ArrayLayout provenLayout(Component component) {
        Tuned tuned = tunedOf(component);
        return tuned != null && isStillTunable(tuned) ? tuned.learner.provenLayout() : component.arrayLayout();
    }
}
