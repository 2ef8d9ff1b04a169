package khora.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Default;
import khora.api.ecs.Entity;
import khora.api.ecs.Links;
import khora.api.ecs.World;
import khora.api.layout.Placement;
import khora.ecs.TestComponents.Frozen;
import khora.ecs.TestComponents.Health;
import khora.ecs.TestComponents.Label;
import khora.ecs.TestComponents.Needs;
import khora.ecs.TestComponents.Position;
import khora.ecs.TestComponents.Target;
import khora.ecs.TestComponents.Temper;
import khora.ecs.TestComponents.Venom;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CopyTest extends WorldFixture {
    @ComponentData(name = "crate")
    record OldCrate(int weight, Temper temper) {}

    @ComponentData(name = "crate", placement = Placement.SPARSE)
    record NewCrate(long weight, @Default("3") int lid) {}

    @ComponentData(name = "crate")
    record NarrowCrate(byte weight) {}

    @AutoClose
    final World level = Worlds.create();

    @TempDir
    Path folder;

    @Test
    void aLevelFromASaveIsBroughtInWithItsReferencesAndLinks() throws IOException {
        Entity door = level.spawn(new Label("door", 1));
        Entity lever = level.spawn(new Target(door), new Venom(1, door));
        level.link(lever, door, new Needs());
        level.setName(lever, "lever");
        level.setEnabled(door, false);
        level.save(folder.resolve("level.sav"));
        IntStream.range(0, 3).forEach(_ -> world.spawn(new Label("there already", 0)));

        Map<Entity, Entity> copies;
        try (World loaded = Worlds.create()) {
            loaded.load(folder.resolve("level.sav"));
            copies = world.copyFrom(loaded);
        }

        assertThat(world.named("lever")).containsExactly(copies.get(lever));
        assertThat(world.get(copies.get(lever), Target.class).entity())
                .isEqualTo(copies.get(door))
                .isNotEqualTo(door);
        assertThat(world.get(copies.get(lever), Venom.class).by()).isEqualTo(copies.get(door));
        assertThat(world.get(copies.get(door), Label.class).text()).isEqualTo("door");
        assertThat(world.isEnabled(copies.get(door))).isFalse();
        world.despawn(copies.get(door));
        assertThat(world.entityCount()).isEqualTo(3);
    }

    @Test
    void whatPointsOutOfAPrefabPointsNowhere() {
        Entity outside = level.spawn();
        Entity prefab = level.spawn(new Target(outside));
        level.setParent(prefab, outside);
        level.link(prefab, outside, new Needs());
        world.spawn();

        Entity copy = world.copyFrom(level, List.of(prefab, prefab)).get(prefab);

        assertThat(world.entityCount()).isEqualTo(2);
        assertThat(List.of(world.get(copy, Target.class).entity(), world.parent(copy)))
                .containsOnly(Entity.NONE);
        assertThat(world.links(NeedsColumn.TYPE).firstFrom(copy.id())).isEqualTo(Links.NONE);
    }

    @Test
    void valuesTakeTheReceivingWorldsRecord() {
        Entity crate = level.spawn(new OldCrate(7, Temper.CALM));
        world.spawn(new NewCrate(1, 1));

        assertThat(world.get(world.copyFrom(level).get(crate), NewCrate.class)).isEqualTo(new NewCrate(7, 3));
    }

    @Test
    void aCopyThatIsRefusedChangesNothing() {
        level.spawn(new Position(1, 1));
        level.spawn(new OldCrate(700, Temper.CALM));
        world.spawn(new NarrowCrate((byte) 1));
        long before = world.stateHash();

        assertThatThrownBy(() -> world.copyFrom(level))
                .hasMessageContaining("does not fit")
                .hasMessageContaining("weight");
        assertThatThrownBy(() -> world.copyFrom(world)).hasMessageContaining("cloneWithChildren");
        assertThatThrownBy(() -> world.copyFrom(level, List.of(Entity.NONE))).hasMessageContaining("is not alive");
        assertThat(world.stateHash()).isEqualTo(before);
        try (World small = Worlds.builder().maxEntities(1).build()) {
            assertThatThrownBy(() -> small.copyFrom(level)).hasMessageContaining("limit of 1");
            assertThat(small.entityCount()).isZero();
        }
    }

    @Test
    void addHooksSeeTheWholeCopy() {
        Entity first = level.spawn(new Target(Entity.NONE));
        level.set(first, new Target(level.spawn(new Health(9))));
        List<Health> seen = new ArrayList<>();
        world.onAdd(
                Target.class,
                id -> seen.add(world.get(world.get(id, Target.class).entity(), Health.class)));

        world.copyFrom(level);

        assertThat(seen).containsExactly(new Health(9));
    }

    @Test
    void aClonesReferencesStayWithinItsOwnTree() {
        Entity enemy = world.spawn();
        Entity tank = world.spawn(new Target(enemy));
        Entity turret = world.spawn(new Target(tank));
        world.setParent(turret, tank);
        world.setParent(tank, enemy);

        Entity clone = world.cloneWithChildren(tank);

        assertThat(world.children(enemy)).containsExactly(tank, clone);
        assertThat(world.get(clone, Target.class).entity()).isEqualTo(enemy);
        assertThat(world.children(clone))
                .map(child -> world.get(child, Target.class).entity())
                .containsExactly(clone);
    }

    @Test
    void aProvisionalIdInACloneIsPatchedToo() {
        Entity original = world.spawn(new Target(new Entity(world.commands().spawn(new Frozen()))));
        Entity clone = world.cloneWithChildren(original);
        world.flush();

        assertThat(world.has(world.get(clone, Target.class).entity(), Frozen.class))
                .isTrue();
    }
}
