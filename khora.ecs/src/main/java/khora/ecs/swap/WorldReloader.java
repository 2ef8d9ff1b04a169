package khora.ecs.swap;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import khora.api.ecs.Snapshot;
import khora.api.spi.WorldReload;
import khora.ecs.access.WorldParts;
import khora.ecs.flow.FlowRegistry;
import khora.ecs.state.PrivateStatesPart;
import khora.ecs.state.WorldState;
import khora.ecs.storage.Component;

/** Implements a reload. The classes are only ever swapped while the world is empty, and the snapshot carries the data. */
public final class WorldReloader implements WorldReload {
    private final WorldParts parts;
    private final WorldState state;
    private final FlowRegistry flows;
    private final Snapshot empty;
    private final Snapshot kept;
    private final Predicate<Class<?>> leaving;
    private final Predicate<Class<?>> arriving;
    private final Set<Component> hadSingleton;
    private final List<PrivateStatesPart.Ownership> earlierStates;

    /** The singletons that the new code has made, and that win over the snapshot. */
    private final Map<Component, Record> newSingletons = new HashMap<>();

    private Set<String> madeBySetUpBefore = Set.of();
    private TypeSwapper types;
    private boolean released;

    /** What {@link #undo} has taken out, for {@link #redo}. */
    private List<Class<?>> undoneTypes = List.of();

    private Runnable restoreUndone = () -> {};

    public WorldReloader(
            WorldParts parts,
            WorldState state,
            FlowRegistry flows,
            Snapshot empty,
            Predicate<Class<?>> leaving,
            Predicate<Class<?>> arriving,
            List<Class<?>> components) {
        this.parts = parts;
        this.state = state;
        this.flows = flows;
        this.empty = empty;
        this.leaving = leaving;
        this.arriving = arriving;
        types = new TypeSwapper(parts, state, leaving, arriving, components, flows);
        kept = state.newSnapshot();
        state.capture(kept);
        hadSingleton =
                components().filter(component -> component.singleton() != null).collect(toSet());
        earlierStates = state.privateStates().owners();
    }

    private Stream<Component> components() {
        return Stream.of(parts.store().components().all());
    }

    @Override
    public void release() {
        emptyFor(leaving);
        types.release();
        released = true;
    }

    private void emptyFor(Predicate<Class<?>> classes) {
        parts.hooks().mute();
        state.emptyExceptSingletons(empty);
        components()
                .filter(component -> component.isDormant() || TypeSwapper.isOf(component, classes))
                .forEach(Component::removeSingleton);
    }

    @Override
    public void admit(Predicate<Class<?>> ofPlugins) {
        types.admit(ofPlugins);
    }

    @Override
    public void noteSingletons(Set<String> madeNow, Set<String> madeBefore) {
        madeBySetUpBefore = madeBefore;
        keepSingletons(component ->
                component.isTransient() && madeNow.contains(component.schema().name()));
    }

    private void keepSingletons(Predicate<Component> wanted) {
        components()
                .filter(component -> component.singleton() != null && !component.isDormant() && wanted.test(component))
                .forEach(component -> newSingletons.put(component, (Record)
                        requireNonNull(component.singleton()).reader().get(0)));
    }

    @Override
    public void refill() {
        if (!released) {
            state.restoreUnannounced(kept);
            return;
        }
        keepSingletons(component -> !hadSingleton.contains(component)
                && !madeBySetUpBefore.contains(component.schema().name()));
        state.restoreUnannounced(kept);
        newSingletons.forEach((component, value) -> component.createSingleton().store(0, value));
        state.privateStates().tellOwnersExcept(earlierStates);
    }

    @Override
    public void undo() {
        if (!released) {
            return;
        }
        emptyFor(arriving);
        undoneTypes = components()
                .filter(component -> TypeSwapper.isOf(component, arriving))
                .<Class<?>>map(component -> component.binding().recordClass())
                .toList();
        Runnable restoreCodecs = parts.store().codecs().withdraw(arriving);
        Runnable restoreViews = flows.forget(arriving);
        restoreUndone = () -> {
            restoreCodecs.run();
            restoreViews.run();
        };
        types.undo();
        released = false;
    }

    @Override
    public void redo() {
        types = new TypeSwapper(parts, state, leaving, arriving, undoneTypes, flows);
        release();
        restoreUndone.run();
        types.admit(_ -> false);
    }

    @Override
    public void end() {
        types.commit();
        parts.hooks().unmute();
        state.discard(kept);
        if (released) {
            state.announceRestore();
        }
    }
}
