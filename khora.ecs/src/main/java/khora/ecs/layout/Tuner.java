package khora.ecs.layout;

import java.util.Arrays;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import khora.api.spi.RepackPolicy;
import khora.ecs.storage.Component;
import khora.ecs.storage.Components;
import khora.ecs.storage.Relayout;
import khora.ecs.storage.Shape;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Feeds the learners, and carries their decisions out. A component gets a learner when it is first advised to move, so
 * a world that is content measures nothing. One component at a time is repacked and judged, since systems are shared.
 */
final class Tuner {
    private static final Logger LOG = LoggerFactory.getLogger(Tuner.class);

    /** The first guess at a repack's cost, from the {@code repack_100k} benchmarks: the JIT's part, then the copy's. */
    private static final double RECOMPILE_NANOS = 20e6;

    private static final double COPY_NANOS_PER_BYTE = 1;

    /** Is told of a repack before the component has its new shape. */
    interface Listener {
        void repacking(Component component, Shape shape, String reason);
    }

    private static final class Pupil {
        final Component component;
        final Learner learner;
        final Counts counts = new Counts();

        Pupil(Component component, Learner learner) {
            this.component = component;
            this.learner = learner;
            counts.take(component.traffic());
        }
    }

    private final Components components;
    private final Census census;
    private final RepackPolicy policy;
    private final LongSupplier clock;
    private final DoubleSupplier memoryPressure;
    private final Listener listener;
    private @Nullable Pupil[] pupils = new Pupil[0];
    private @Nullable Pupil settling;
    private @Nullable Relayout copying;
    private boolean declining;
    private int framesInRound;

    Tuner(
            Components components,
            Census census,
            RepackPolicy policy,
            LongSupplier clock,
            DoubleSupplier memoryPressure,
            Listener listener) {
        this.components = components;
        this.census = census;
        this.policy = policy;
        this.clock = clock;
        this.memoryPressure = memoryPressure;
        this.listener = listener;
    }

    void betweenFrames() {
        for (Pupil pupil : pupils) {
            if (pupil != null) {
                Counts counts = pupil.counts;
                counts.take(pupil.component.traffic());
                pupil.learner.demand.addFrame(
                        (double) counts.rowsScanned, (double) counts.lookups, (double) counts.nanos);
            }
        }
        if (++framesInRound == Learner.ROUND_FRAMES) {
            framesInRound = 0;
            for (Component component : components.all()) {
                endRound(component);
            }
        }
        if (copying != null) {
            copy(copying);
        }
    }

    private void endRound(Component component) {
        Candidate candidate = census.candidateFor(component);
        if (candidate != null && candidate.shape().schema() != component.schema()) {
            candidate = null;
        }
        Pupil pupil = pupilOf(component);
        if (pupil != null && !canTeach(pupil)) {
            pupils[component.id()] = null;
            settling = settling == pupil ? null : settling;
        } else if (pupil != null) {
            if (settling == null || settling == pupil) {
                teach(pupil, candidate);
            }
            pupil.learner.demand.beginRound();
        } else if (candidate != null
                && !component.isPinned()
                && !candidate.shape().isArrangedLike(component.shape())) {
            enrol(component);
        }
    }

    private @Nullable Pupil pupilOf(Component component) {
        return component.id() < pupils.length ? pupils[component.id()] : null;
    }

    /** A learner's knowledge ends when the component is pinned, gets another schema, or is moved by the game. */
    private static boolean canTeach(Pupil pupil) {
        Shape expected = pupil.learner.shape();
        Component component = pupil.component;
        return !component.isPinned()
                && expected.schema() == component.schema()
                && expected.isArrangedLike(component.shape());
    }

    private void enrol(Component component) {
        double bytes = (double) Census.rowsOf(component) * component.shape().bytesPerRow();
        pupils = Arrays.copyOf(pupils, Math.max(pupils.length, component.id() + 1));
        pupils[component.id()] = new Pupil(
                component, new Learner(policy, component.shape(), RECOMPILE_NANOS + bytes * COPY_NANOS_PER_BYTE));
    }

    private void teach(Pupil pupil, @Nullable Candidate candidate) {
        Learner.Decision decision = pupil.learner.endRound(candidate);
        if (decision != null && copying == null && hasMemoryFor(pupil.component)) {
            listener.repacking(pupil.component, decision.shape(), decision.reason());
            pupil.learner.moved(decision.shape(), !decision.undoes());
            copying = new Relayout(pupil.component, decision.shape());
        }
        settling = pupil.learner.isSettling() ? pupil : null;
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

    private void copy(Relayout relayout) {
        long start = clock.getAsLong();
        if (relayout.advance(() -> clock.getAsLong() - start < policy.budgetNanos())) {
            copying = null;
        }
        if (settling != null) {
            settling.learner.copied(clock.getAsLong() - start);
        }
    }

    /** Returns the component's shape or, while that is on trial, the one before it. */
    Shape provenShape(Component component) {
        Pupil pupil = pupilOf(component);
        return pupil != null && canTeach(pupil) ? pupil.learner.provenShape() : component.shape();
    }
}
