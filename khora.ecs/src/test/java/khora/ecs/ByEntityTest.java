package khora.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Entity;
import khora.api.ecs.Query;
import khora.api.ecs.Snapshot;
import khora.api.ecs.World;
import khora.api.layout.Layout;
import khora.ecs.TestComponents.Frozen;
import khora.ecs.TestComponents.Health;
import khora.ecs.TestComponents.Position;
import khora.ecs.storage.HotTypes;
import org.junit.jupiter.api.Test;

class ByEntityTest extends WorldFixture {
    @ComponentData
    record Flags(boolean has, int location) {}

    private final PositionColumn.ByEntity positions = world.byEntity(PositionColumn.BY_ENTITY);
    private final Entity ship = world.spawn(new Position(1, 2));

    @Test
    void aKeptAccessorFollowsItsEntityThroughMovesPackingLayoutsAndRestores() {
        Snapshot snapshot = world.snapshot();
        world.spawn(new Position(7, 7));
        List<Runnable> changes = List.of(
                () -> world.add(ship, new Frozen()),
                world::pack,
                () -> world.setLayout(Position.class, Layout.ROWS),
                () -> world.query().changed(Position.class).build(),
                () -> world.remove(ship, Frozen.class));
        for (Runnable change : changes) {
            change.run();
            positions.x(ship, positions.x(ship) + positions.y(ship));
        }
        assertThat(world.get(ship, Position.class)).isEqualTo(new Position(11, 2));

        world.restore(snapshot);
        assertThat(positions.get(ship)).isEqualTo(new Position(1, 2));
    }

    @Test
    void aWriteIsSeenByFiltersEpochsAndSnapshots() {
        Query changed = world.query().changed(Position.class).build();
        TestComponents.visit(changed);
        Snapshot snapshot = world.snapshot();
        long epoch = world.epoch("spatial");

        positions.set(ship, 3, 4);

        assertThat(TestComponents.visit(changed)).containsExactly(ship.id());
        assertThat(world.epoch("spatial")).isNotEqualTo(epoch);
        world.restore(snapshot);
        assertThat(positions.x(ship)).isEqualTo(1);
    }

    @Test
    void anEntityThatIsDeadOrLacksTheComponentIsNamed() {
        Entity bare = world.spawn();
        world.despawn(ship);
        world.spawn(new Position(0, 0));

        assertThat(positions.has(ship) || positions.has(bare)).isFalse();
        assertThatThrownBy(() -> positions.x(ship)).hasMessageContaining("Position: " + ship + " is not alive");
        assertThatThrownBy(() -> positions.y(bare, 1)).hasMessageContaining(bare + " does not have it");
    }

    @Test
    void aFieldMayBeCalledLikeTheAccessorsOwnNames() {
        world.add(ship, new Flags(false, 3));

        assertThat(world.byEntity(FlagsColumn.BY_ENTITY).has(ship)).isFalse();
        assertThat(world.byEntity(FlagsColumn.BY_ENTITY).location(ship)).isEqualTo(3);
    }

    @Test
    void takingAndUsingItAllocatesNothing() {
        long id = ship.id();

        assertThat(Allocation.leastOf(
                        () -> world.byEntity(PositionColumn.BY_ENTITY).x(id, positions.y(id))))
                .isZero();
    }

    @Test
    void typesThatAreUsedOftenByValueStillReachTheirOwnWorld() {
        try (World other = Worlds.create()) {
            Entity twin = other.spawn(new Position(0, 0), new Health(0));
            world.add(ship, new Health(0));
            for (int i = 0; i < 3000; i++) {
                world.set(ship, new Health(world.get(ship, Health.class).points() + 1));
                other.set(twin, new Position(other.get(twin, Position.class).x() + 2, 0));
            }

            assertThat(HotTypes.find(Health.class)).isNotNull();
            assertThat(world.components(ship)).containsExactly(new Health(3000), new Position(1, 2));
            assertThat(List.of(other.get(twin, Health.class), other.get(twin, Position.class)))
                    .containsExactly(new Health(0), new Position(6000, 0));
        }
    }
}
