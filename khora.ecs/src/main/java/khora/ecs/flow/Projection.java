package khora.ecs.flow;

import static java.util.Objects.requireNonNull;

import java.util.Set;
import khora.api.ecs.Flow;
import khora.ecs.access.Core;
import khora.ecs.access.Observations;
import khora.ecs.access.Visitor;
import khora.ecs.access.VisitorScope;
import khora.ecs.storage.Domain;
import org.jspecify.annotations.Nullable;

/** One flow in one world: its last view, and the key under which that was made. */
final class Projection<V> {
    private final Flow<V> flow;
    private final Core core;
    private final String name;
    private final VisitorScope scope;
    private final Domain[] inputs;
    private final Observations observations;

    /** The inputs' epochs, then the flow's fingerprint. */
    private final long[] key;

    private @Nullable V view;
    private boolean failing;

    final Class<V> viewType;

    Projection(Flow<V> flow, Core core) {
        this.flow = flow;
        this.core = core;
        this.name = flow.getClass().getName();
        this.viewType = flow.viewType();
        Set<String> domains = Set.copyOf(flow.inputs());
        observations = new Observations(core);
        FlowPermit permit = new FlowPermit(name, domains, domains.isEmpty() ? null : observations);
        scope = new VisitorScope(new Visitor(core, permit, this, null, null));
        inputs = domains.stream().map(core.store().components()::domain).toArray(Domain[]::new);
        key = new long[inputs.length + 1];
    }

    /** Returns the current view, or null if the flow failed. A flow that keeps failing is reported once. */
    @Nullable
    V refresh() {
        try {
            if (inputs.length == 0 || updateKey() || view == null || !observations.stillHold()) {
                observations.clear();
                view = requireNonNull(flow.project(scope, view), "it returned no view");
            }
            failing = false;
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            view = null;
            if (!failing) {
                failing = true;
                core.errors().accept(new IllegalStateException("The flow " + name + " failed: " + e, e));
            }
        }
        return view;
    }

    @Nullable
    V view() {
        return view;
    }

    private boolean updateKey() {
        boolean changed = false;
        for (int i = 0; i < key.length; i++) {
            long now = i < inputs.length ? inputs[i].epoch() : flow.fingerprint();
            changed |= now != key[i];
            key[i] = now;
        }
        return changed;
    }
}
