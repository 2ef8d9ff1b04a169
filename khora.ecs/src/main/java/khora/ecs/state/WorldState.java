package khora.ecs.state;

import static khora.ecs.save.InconsistentState.require;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import khora.api.ecs.Registration;
import khora.api.ecs.SaveException;
import khora.api.ecs.Snapshot;
import khora.api.spi.ContextLoader;
import khora.api.spi.Owner;
import khora.api.spi.Throwables;
import khora.ecs.access.WorldParts;
import khora.ecs.entity.Hierarchy;
import khora.ecs.save.SaveFile;
import khora.ecs.save.SaveInput;
import khora.ecs.save.SaveReader;
import khora.ecs.save.SavedType;
import khora.ecs.storage.Component;
import khora.ecs.storage.ComponentRegistry;
import khora.ecs.storage.EntityStore;

/** Takes and restores snapshots, saves, loads and hashes a world, each by going through the one list of its parts. */
public final class WorldState {
    /** A save of format 1 holds this many of the first parts, in order and without their names. */
    private static final int FORMAT_ONE_PARTS = 6;

    private final WorldParts world;
    private final EntityStore store;
    private final SchedulesPart schedules;
    private final PrivateStatesPart privateStates;

    /** Replaced, never changed, so that a listener may add or remove listeners. */
    private List<Runnable> restoreListeners = List.of();

    /** The order is that of the hash and of a save's sections, so a new part goes last. */
    private final List<StatePart> parts;

    /** The snapshots that the game still holds. A plugin swap has to take its classes out of them too. */
    private final Set<WorldSnapshot> snapshots = Collections.newSetFromMap(new WeakHashMap<>());

    public WorldState(WorldParts world) {
        this.world = world;
        store = world.store();
        schedules = new SchedulesPart(store.rules());
        privateStates = new PrivateStatesPart(world.guard());
        Hierarchy hierarchy = world.entities().hierarchy();
        parts = List.of(
                new StepPart(world.steps()),
                new EntityIdsPart(store.entityIndex(), hierarchy),
                new TablesPart(store),
                new HierarchyPart(hierarchy),
                new SingletonsPart(store),
                new EventsPart(world.events(), store),
                schedules,
                privateStates,
                new SparsePart(store, world.entities()),
                new LinksPart(world.entities().relations(), store),
                new SeedPart(world.seed()));
    }

    public SchedulesPart schedules() {
        return schedules;
    }

    public PrivateStatesPart privateStates() {
        return privateStates;
    }

    public Registration onRestore(Runnable listener) {
        Owner owner = world.owners().current();
        // A wrapper of its own lets the same listener be added twice, and each be removed by identity.
        Runnable guarded = () -> {
            Owner previous = owner.enter();
            try {
                ContextLoader.run(listener, listener);
            } catch (Throwable e) {
                world.errors().accept(new IllegalStateException("A restore hook failed: " + Throwables.describe(e), e));
            } finally {
                previous.enter();
            }
        };
        restoreListeners =
                Stream.concat(restoreListeners.stream(), Stream.of(guarded)).toList();
        return owner.onClose(() -> restoreListeners =
                restoreListeners.stream().filter(other -> other != guarded).toList());
    }

    public long hash() {
        StateHasher hasher = new StateHasher(store.codecs());
        parts.forEach(part -> part.hash(hasher));
        return hasher.result();
    }

    /** Returns a snapshot that is yet to be captured. */
    public Snapshot newSnapshot() {
        WorldSnapshot snapshot = newImages(false);
        snapshots.add(snapshot);
        return snapshot;
    }

    WorldSnapshot newImages(boolean borrows) {
        return new WorldSnapshot(this, parts, borrows);
    }

    /** Applies the pending commands, and copies what has been written since the snapshot was last taken or restored. */
    public void capture(Snapshot into) {
        WorldSnapshot snapshot = own(into);
        world.fence().flush();
        snapshot.capture(world.steps().get());
    }

    public void restore(Snapshot from) {
        restoreUnannounced(from);
        announceRestore();
    }

    /** Does what restoring a snapshot of this moment would, without copying the parts that would come back the same. */
    public void restoreInPlace() {
        world.fence().flush();
        StatePart.Image states = privateStates.newImage(false);
        states.capture();
        restoreAll(List.of(states));
        announceRestore();
    }

    /** Restores a snapshot, and tells neither the private states nor the restore hooks. */
    public void restoreUnannounced(Snapshot from) {
        WorldSnapshot snapshot = own(from);
        if (!snapshot.isWhole()) {
            throw new IllegalStateException("The snapshot is incomplete, because taking it failed. Take it again.");
        }
        try {
            prepareAll(snapshot.images);
        } catch (IOException e) {
            throw new IllegalStateException("The snapshot does not fit: " + e.getMessage() + ".", e);
        }
        restoreAll(snapshot.images);
    }

    /** Does what {@link #restoreUnannounced} does with a snapshot of the empty world, but leaves the singletons. */
    public void emptyExceptSingletons(Snapshot empty) {
        List<StatePart.Image> images = own(empty).images;
        restoreAll(IntStream.range(0, parts.size())
                .filter(part -> !(parts.get(part) instanceof SingletonsPart))
                .mapToObj(images::get)
                .toList());
    }

    /** Says that a snapshot will not be used again, so that later swaps need not look into it. */
    public void discard(Snapshot snapshot) {
        snapshots.remove(own(snapshot));
    }

    private WorldSnapshot own(Snapshot snapshot) {
        if (snapshot instanceof WorldSnapshot own && own.owner == this) {
            return own;
        }
        throw new IllegalArgumentException(
                "The snapshot is of another world. To carry state from one world to another, save and load it.");
    }

    private static void prepareAll(List<? extends StatePart.Restorable> state) throws IOException {
        for (int i = 0; i < state.size(); i++) {
            state.get(i).prepare();
        }
    }

    private void restoreAll(List<? extends StatePart.Restorable> state) {
        world.fence().discard();
        store.pages().announceChangeOfAll();
        for (int i = 0; i < state.size(); i++) {
            state.get(i).restore();
        }
        store.components().bumpAllDomains();
    }

    /** Tells the private states and the restore hooks that the world has been replaced. */
    public void announceRestore() {
        privateStates.tellOwners();
        List<Runnable> listeners = restoreListeners;
        for (int i = 0; i < listeners.size(); i++) {
            if (restoreListeners.contains(listeners.get(i))) {
                listeners.get(i).run();
            }
        }
        world.errors().rethrow();
    }

    /** Visits the component values in every snapshot that the game holds. */
    public void forEachSnapshotColumn(Consumer<ColumnImage> action) {
        snapshots.forEach(snapshot -> snapshot.forEachColumn(action));
    }

    /** Writes the file straight from the world's own memory. */
    public void save(SaveFile file) throws SaveException {
        WorldSnapshot view = newImages(true);
        captureFor(file, view);
        file.write(savedTypes(), store.codecs(), view::write);
    }

    /** Writes a snapshot to a file, unless the game could have changed one of its objects since it was taken. */
    public void save(Snapshot from, SaveFile file) throws SaveException {
        WorldSnapshot snapshot = own(from);
        if (!snapshot.isWhole()) {
            throw file.notSaved(new IOException("the copy of the world is incomplete"));
        }
        Optional<String> shared = SharedObjects.findMutable(snapshot, store.codecs());
        if (shared.isPresent()) {
            throw file.notSaved(new IOException(
                    shared.get() + " holds an object that may have changed since the world was copied"));
        }
        file.write(savedTypes(), store.codecs(), snapshot::write);
    }

    /** Captures for a save, whose errors name its file. */
    void captureFor(SaveFile file, WorldSnapshot snapshot) throws SaveException {
        world.fence().flush();
        try {
            snapshot.capture(world.steps().get());
        } catch (IllegalStateException e) {
            throw file.notSaved(new IOException(e.getMessage(), e));
        }
    }

    Map<Component, SavedType> savedTypes() {
        Map<Component, SavedType> types = new HashMap<>();
        for (Component component : store.components().all()) {
            types.put(component, SavedType.of(component));
        }
        return types;
    }

    public void load(SaveFile file) throws SaveException {
        restoreAll(file.read(in -> {
            List<StatePart.Restorable> state = readSections(in);
            state.addFirst(new LoadedTypes(store.components(), in.types()));
            prepareAll(state);
            return state;
        }));
        announceRestore();
    }

    private List<StatePart.Restorable> readSections(SaveReader in) throws IOException {
        List<String> names = parts.stream().map(StatePart::section).toList();
        List<StatePart.Restorable> state = new ArrayList<>();
        for (int left = in.isFormatOne() ? FORMAT_ONE_PARTS : in.count(Integer.BYTES); left > 0; left--) {
            String name = in.isFormatOne() ? names.get(state.size()) : in.text();
            if (!names.contains(name)) {
                throw SaveInput.unknown("a section called \"" + name + "\"");
            }
            require(names.indexOf(name) >= state.size(), "its sections are out of order");
            fillAbsent(state, names.indexOf(name));
            state.add(parts.get(state.size()).read(in));
        }
        fillAbsent(state, parts.size());
        return state;
    }

    private void fillAbsent(List<StatePart.Restorable> state, int count) throws IOException {
        while (state.size() < count) {
            state.add(parts.get(state.size()).readAbsent());
        }
    }

    /** Gives the world a component for each type in a save, before the parts that hold their values are restored. */
    private record LoadedTypes(ComponentRegistry components, List<SavedType> types) implements StatePart.Restorable {
        @Override
        public void prepare() throws IOException {
            long unknown = types.stream()
                    .filter(type -> components.named(type.name()) == null)
                    .count();
            if (!components.hasRoomFor((int) unknown)) {
                throw new IOException("it would pass this world's limit of " + components.limit() + " component types");
            }
        }

        @Override
        public void restore() {
            types.forEach(type -> components.adopt(type.schema()));
        }
    }
}
