package khora.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Copied;
import khora.api.ecs.Entity;
import khora.api.ecs.EventReader;
import khora.api.ecs.Links;
import khora.api.ecs.Relation;
import khora.api.ecs.SaveException;
import khora.api.ecs.Snapshot;
import khora.api.ecs.Template;
import khora.api.ecs.World;
import khora.api.layout.Placement;
import khora.api.spi.HostedWorld;
import khora.api.spi.PendingSave;
import khora.api.spi.TypeSwap;
import khora.ecs.TestComponents.Frozen;
import khora.ecs.TestComponents.Position;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@SuppressWarnings("ArrayRecordComponent") // Arrays in components are under test.
class CopiedObjectsTest extends WorldFixture {
    static final class Plan {
        int step;
        boolean fails;

        Plan copy() {
            if (fails) {
                throw new ArithmeticException("no copy today");
            }
            Plan copy = new Plan();
            copy.step = step;
            return copy;
        }
    }

    record Pocket(@Copied("copyOf") List<String> items) {
        static List<String> copyOf(List<String> items) {
            return new ArrayList<>(items);
        }
    }

    @ComponentData(name = "Brain")
    record Brain(@Copied Plan plan, Pocket pocket, StringBuilder shared) {}

    @ComponentData(name = "route")
    record Route(@Copied int[] tiles) {}

    @ComponentData(name = "route")
    record NewRoute(@Copied int[] tiles, int cost) {}

    @ComponentData(name = "route")
    record BrokenRoute(@Copied("lose") int[] tiles) {
        static int[] lose(int[] tiles) {
            return null;
        }
    }

    @ComponentData(placement = Placement.SPARSE)
    record Scars(@Copied int[] depths) {}

    @TempDir
    Path folder;

    private final HostedWorld hosted = (HostedWorld) world;

    private static Brain brain() {
        return new Brain(new Plan(), new Pocket(new ArrayList<>(List.of("key"))), new StringBuilder());
    }

    private int[] tilesOf(Entity entity) {
        return world.get(entity, Route.class).tiles();
    }

    @Test
    void aChangeInPlaceRewindsAsOftenAsASnapshotIsRestored() {
        Brain original = brain();
        Entity entity = world.spawn(original, new Scars(new int[] {1}), new Route(null));
        Snapshot snapshot = world.snapshot();

        for (int round = 0; round < 3; round++) {
            world.get(entity, Brain.class).plan().step = 5;
            world.get(entity, Brain.class).pocket().items().add("gem");
            world.get(entity, Scars.class).depths()[0] = 5;
            world.restore(snapshot);

            Brain brain = world.get(entity, Brain.class);
            assertThat(brain.plan().step).isZero();
            assertThat(brain.pocket().items()).containsExactly("key");
            assertThat(brain.shared()).isSameAs(original.shared());
            assertThat(world.get(entity, Scars.class).depths()).containsExactly(1);
            assertThat(tilesOf(entity)).isNull();
        }
    }

    @Test
    void aSnapshotThatIsTakenAgainSeesAChangeThatMovedNoStamp() {
        Entity entity = world.spawn(new Route(new int[] {1}));
        Snapshot snapshot = world.snapshot();

        tilesOf(entity)[0] = 2;
        world.snapshot(snapshot);
        tilesOf(entity)[0] = 3;
        world.restore(snapshot);

        assertThat(tilesOf(entity)).containsExactly(2);
    }

    @Test
    void aSnapshotCanBeSavedThoughTheObjectHasChangedSince() throws IOException {
        Entity entity = world.spawn(new Route(new int[] {1}));
        Snapshot snapshot = world.snapshot();
        tilesOf(entity)[0] = 2;

        hosted.saveSnapshot(snapshot, folder.resolve("a.sav"));
        world.load(folder.resolve("a.sav"));

        assertThat(tilesOf(entity)).containsExactly(1);
    }

    @Test
    void aBackgroundSaveHoldsTheObjectOfTheDraftAndNotOfTheCopyAhead() throws IOException {
        Entity entity = world.spawn(new Route(new int[] {1}));
        assertThat(hosted.copyAhead(Long.MAX_VALUE)).isTrue();
        tilesOf(entity)[0] = 2;
        PendingSave pending = hosted.draftSave(folder.resolve("a.sav"));
        tilesOf(entity)[0] = 3;

        pending.write();
        world.load(folder.resolve("a.sav"));

        assertThat(tilesOf(entity)).containsExactly(2);
    }

    @Test
    void aSnapshotOfADormantComponentSharesNothingOnceItIsUsed() throws IOException {
        Entity entity;
        try (World old = Worlds.create()) {
            entity = old.spawn(new Route(new int[] {1}));
            old.save(folder.resolve("a.sav"));
        }
        world.load(folder.resolve("a.sav"));
        Snapshot snapshot = world.snapshot();

        tilesOf(entity)[0] = 2;
        world.restore(snapshot);

        assertThat(tilesOf(entity)).containsExactly(1);
    }

    @Test
    void aSnapshotFromWhileAPluginWasAwaySharesNothingOnceItIsBack() {
        Entity entity = world.spawn(new Route(new int[] {1}));
        hosted.swapTypes(Route.class::equals, _ -> false, List.of()).release();
        Snapshot snapshot = world.snapshot();

        world.get(entity, NewRoute.class).tiles()[0] = 2;
        world.restore(snapshot);

        assertThat(world.get(entity, NewRoute.class).tiles()).containsExactly(1);
    }

    @Test
    void aSwapToACopyMethodThatFailsIsRefusedWithTheDataKept() {
        Entity entity = world.spawn(new Route(new int[] {1}));
        TypeSwap swap = hosted.swapTypes(Route.class::equals, BrokenRoute.class::equals, List.of(BrokenRoute.class));
        swap.release();

        assertThatThrownBy(swap::admit).hasMessageContainingAll("does not fit", "route.tiles", "the copy is null");
        swap.undo();

        assertThat(tilesOf(entity)).containsExactly(1);
    }

    @Test
    void aCopyThatThrowsFailsTheSnapshotAndTheSaveByTheFieldsName() {
        Brain brain = brain();
        world.spawn(brain);
        Snapshot snapshot = world.snapshot();
        brain.plan().fails = true;

        assertThatThrownBy(() -> world.snapshot(snapshot)).hasMessageContainingAll("Brain.plan", "no copy today");
        assertThatThrownBy(() -> world.restore(snapshot)).hasMessageContaining("incomplete");
        assertThat(hosted.copyAhead(Long.MAX_VALUE)).isTrue();
        assertThatThrownBy(() -> hosted.draftSave(folder.resolve("a.sav")))
                .isInstanceOf(SaveException.class)
                .hasMessageContainingAll("a.sav", "Brain.plan");
    }

    @ComponentData(name = "Fuse")
    record Fuse(@Copied("burn") int[] copiesLeft) {
        static int[] burn(int[] copiesLeft) {
            return new int[] {Math.toIntExact(copiesLeft[0] == 0 ? Long.MAX_VALUE : copiesLeft[0] - 1)};
        }
    }

    @Test
    void aCopyThatThrowsInARestoreLeavesTheWorldUntouched() {
        world.spawn(new Fuse(new int[] {1}));
        Snapshot snapshot = world.snapshot();
        world.spawn(new Position(1, 2));
        long hash = world.stateHash();

        assertThatThrownBy(() -> world.restore(snapshot)).hasMessageContaining("Fuse.copiesLeft");

        assertThat(world.stateHash()).isEqualTo(hash);
    }

    @Relation
    @ComponentData
    record Road(@Copied int[] tiles) {}

    @Test
    void everyWayOfMakingSeveralRowsFromOneGivesEachItsOwnObject() {
        int[] given = {1};
        Template template = world.template(new Route(given));
        given[0] = 9;
        Entity first = new Entity(world.spawn(template));
        world.spawn(template, 2, _ -> {});
        world.commands().spawn(template);
        world.flush();
        world.clone(first);
        world.cloneWithChildren(first);
        world.spawn(new Frozen());
        world.spawn(new Frozen());
        world.query().with(Frozen.class).build().addToAll(new Route(tilesOf(first)));

        List<int[]> all = new ArrayList<>();
        all.add(((Route) template.components().getFirst()).tiles());
        world.query().reads(Route.class).build().each(Route.class, (_, route) -> all.add(route.tiles()));
        try (World other = Worlds.create()) {
            all.add(other.get(other.copyFrom(world).get(first), Route.class).tiles());
        }

        assertThat(all).hasSize(10).allSatisfy(tiles -> assertThat(tiles).containsExactly(1));
        assertThat(all.stream().distinct()).hasSize(10);
    }

    @Test
    void singletonsEventsAndLinksRewindAsOftenAsRowsDo() {
        Entity town = world.spawn();
        EventReader<Route, RouteColumn> reader = world.reader("routes", RouteColumn.TYPE);
        Links<RoadColumn> roads = world.links(RoadColumn.TYPE);
        world.setSingleton(new Route(new int[] {1}));
        world.send(new Route(new int[] {1}));
        world.link(town, town, new Road(new int[] {1}));
        Entity clone = world.clone(town);
        Snapshot snapshot = world.snapshot();

        for (int round = 0; round < 3; round++) {
            for (int[] tiles : List.of(
                    world.singleton(Route.class).tiles(),
                    TestComponents.drain(reader).getFirst().tiles(),
                    roads.read().tiles(roads.firstFrom(town.id())),
                    roads.read().tiles(roads.firstFrom(clone.id())))) {
                assertThat(tiles[0]++).isOne();
            }
            world.restore(snapshot);
        }
    }

    @Test
    void aCopyThatThrowsSpawnsNothing() {
        Entity spent = world.spawn(new Fuse(new int[] {0}));
        Template template = world.template(new Fuse(new int[] {1}));

        assertThatThrownBy(() -> world.spawn(template)).hasMessageContaining("Fuse.copiesLeft");
        assertThatThrownBy(() -> world.spawn(template, 3, _ -> {})).hasMessageContaining("Fuse.copiesLeft");
        assertThatThrownBy(() -> world.clone(spent)).hasMessageContaining("Fuse.copiesLeft");
        assertThatThrownBy(() -> world.cloneWithChildren(spent)).hasMessageContaining("Fuse.copiesLeft");
        assertThat(world.entityCount()).isOne();
    }
}
