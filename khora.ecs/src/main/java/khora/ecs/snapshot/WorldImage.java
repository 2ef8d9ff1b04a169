package khora.ecs.snapshot;

import java.util.ArrayList;
import java.util.List;
import khora.api.ecs.Snapshot;
import khora.ecs.access.Core;
import khora.ecs.entity.Hierarchy;
import khora.ecs.event.EventLog;
import khora.ecs.storage.Archetype;
import khora.ecs.storage.Cells;
import khora.ecs.storage.Component;
import khora.ecs.storage.Directory;
import khora.ecs.storage.Store;

/**
 * A snapshot. Taking one again, or restoring it, is a series of array copies that allocates nothing unless the world
 * has grown. Pages keep their ids and the directory counts slots, not rows, so it is copied as it is whatever has been
 * packed meanwhile.
 */
public final class WorldImage implements Snapshot {
    private final Core core;
    private final Store store;
    private final Directory directory;
    private final Hierarchy hierarchy = new Hierarchy();

    /** By the rank of the archetype. */
    private final List<TableImage> tables = new ArrayList<>();

    /** By component id. */
    private final List<ColumnImage> singletons = new ArrayList<>();

    private final List<LogImage> logs = new ArrayList<>();
    private long step;

    public WorldImage(Core core) {
        this.core = core;
        this.store = core.store();
        this.directory = new Directory(store.directory().limit());
    }

    /** Returns the snapshot as an image of this world. */
    public static WorldImage of(Snapshot snapshot, Core core) {
        if (snapshot instanceof WorldImage image && image.core == core) {
            return image;
        }
        throw new IllegalArgumentException(
                "The snapshot is of another world. To carry state from one world to another, save and load it.");
    }

    @Override
    public long step() {
        return step;
    }

    public void capture() {
        step = core.steps().get();
        directory.copyFrom(store.directory());
        hierarchy.copyFrom(core.entities().hierarchy());
        for (Component component : store.components().all()) {
            component.harvest(false);
            captureSingleton(component);
        }
        captureTables(store.archetypes().byRank());
        List<EventLog> live = core.events().logs();
        for (int i = 0; i < live.size(); i++) {
            if (i == logs.size()) {
                logs.add(new LogImage());
            }
            logs.get(i).capture(live.get(i));
        }
    }

    private void captureSingleton(Component component) {
        if (component.id() == singletons.size()) {
            singletons.add(new ColumnImage());
        }
        ColumnImage image = singletons.get(component.id());
        Cells cells = component.singleton();
        image.filled = false;
        if (cells != null) {
            image.captureValues(cells, 0, 1);
        }
    }

    private void captureTables(List<Archetype> archetypes) {
        for (int common = commonRanks(archetypes); tables.size() > common; ) {
            tables.removeLast();
        }
        for (int rank = 0; rank < archetypes.size(); rank++) {
            if (rank == tables.size()) {
                tables.add(new TableImage(archetypes.get(rank)));
            }
            tables.get(rank).capture(store);
        }
    }

    private int commonRanks(List<Archetype> archetypes) {
        int rank = 0;
        while (rank < Math.min(tables.size(), archetypes.size())
                && tables.get(rank).archetype == archetypes.get(rank)) {
            rank++;
        }
        return rank;
    }

    /** Does all that can fail, before the world is touched. */
    private void prepare() {
        for (int rank = 0; rank < tables.size(); rank++) {
            tables.get(rank).prepare(store);
        }
        for (int id = 0; id < singletons.size(); id++) {
            if (singletons.get(id).filled) {
                singletons.get(id).valuesFor(store.components().all()[id], store.codecs());
            }
        }
    }

    public void restore() {
        prepare();
        core.fence().discard();
        // Archetypes that came later lose their place, so that running on gives them the place it would have.
        store.emptyFrom(commonRanks(store.archetypes().byRank()));
        for (int rank = 0; rank < tables.size(); rank++) {
            tables.get(rank).restore(store);
        }
        for (Component component : store.components().all()) {
            if (component.id() < singletons.size() && singletons.get(component.id()).filled) {
                component
                        .createSingleton()
                        .copyRows(singletons.get(component.id()).valuesFor(component, store.codecs()), 0, 0, 1);
            } else {
                component.removeSingleton();
            }
        }
        List<EventLog> live = core.events().logs();
        for (int i = 0; i < live.size(); i++) {
            if (i < logs.size()) {
                logs.get(i).restore(live.get(i), store.codecs());
            } else {
                live.get(i).clear();
            }
        }
        store.directory().copyFrom(directory);
        core.entities().hierarchy().copyFrom(hierarchy);
        core.steps().set(step);
        store.components().bumpAllDomains();
    }
}
