package khora.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import khora.api.ecs.Entity;
import khora.api.ecs.Query;
import khora.api.ecs.Row;
import khora.ecs.TestComponents.Frozen;
import khora.ecs.TestComponents.Position;
import khora.ecs.TestComponents.Velocity;
import khora.ecs.TestComponents.Venom;
import org.junit.jupiter.api.Test;

class ShortCodeTest extends WorldFixture {
    private final Entity ship = world.spawn(new Position(0, 0), new Velocity(1, 2));

    @Test
    void eachHandsOverRecordsAndTakesThemBack() {
        Entity wreck = world.spawn(new Position(5, 5), new Velocity(1, 1), new Frozen());
        Query moving = world.query()
                .writes(Position.class)
                .reads(Velocity.class)
                .mayRead(Frozen.class)
                .build();

        moving.each(Position.class, Velocity.class, (row, p, v) -> {
            if (row.has(Frozen.class)) {
                row.block().commands().despawn(row.entity());
            } else {
                row.set(new Position(p.x() + v.x(), p.y() + v.y()));
            }
        });

        assertThat(world.get(ship, Position.class)).isEqualTo(new Position(1, 2));
        assertThat(world.isAlive(wreck)).isFalse();
    }

    @Test
    void aRowMayDoOnlyWhatItsQueryDeclaredAndOnlyDuringItsCallback() {
        Query query = world.query().reads(Position.class).build();
        List<Row> kept = new ArrayList<>();
        query.each(kept::add);

        assertThatThrownBy(() -> query.each(Position.class, Row::set))
                .hasMessageContaining("Add .writes(Position.class)");
        assertThatThrownBy(() -> kept.getFirst().entity()).hasMessageContaining("kept past its callback");
    }

    @Test
    void aTestOfOneEntityIgnoresChangeFiltersAndLeavesThemAlone() {
        Query changed =
                world.query().changed(Position.class).without(Venom.class).build();

        assertThat(changed.matches(ship)).isTrue();
        assertThat(TestComponents.visit(changed)).containsExactly(ship.id());
        assertThat(changed.matches(ship)).isTrue();
        world.add(ship, new Venom(1, ship));
        assertThat(changed.matches(ship)).isFalse();
        assertThat(changed.matches(Entity.NONE)).isFalse();
    }

    @Test
    void aNameMovesNoRowNeedNotBeUniqueAndGoesWithItsEntity() {
        Entity twin = world.clone(ship);
        Query all = world.query().build();
        world.commands().setName(twin, "scout");
        world.flush();
        world.setName(ship, "scout");

        assertThat(TestComponents.blocks(all)).isOne();
        assertThat(world.named("scout")).containsExactly(ship, twin);
        world.setName(ship, "");
        world.despawn(twin);
        assertThat(List.of(world.name(ship), world.name(twin), world.name(world.spawn())))
                .containsOnly("");
        assertThat(world.named("")).isEmpty();
    }
}
