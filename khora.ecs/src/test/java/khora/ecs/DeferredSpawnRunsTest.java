package khora.ecs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import khora.api.ecs.Commands;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Entity;
import khora.api.ecs.Query;
import khora.api.ecs.World;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The fence copies runs of like spawns at once. The outcome must be that of spawning one by one. */
class DeferredSpawnRunsTest {
    private static final int MORE_THAN_TWO_PAGES = 40_000;

    @ComponentData
    record Serial(int number) {}

    @ComponentData
    record Follows(Entity leader) {}

    @ComponentData
    record Marked(int mark) {}

    @AutoClose
    private final World world = Worlds.create();

    @AutoClose
    private final World direct = Worlds.create();

    private void spawnInBoth(int count, IntPredicate isMarked) {
        Commands commands = world.commands();
        Entity previous = Entity.NONE;
        Entity previousDirect = Entity.NONE;
        for (int i = 0; i < count; i++) {
            previous = new Entity(commands.spawn(new Serial(i), new Follows(previous)));
            if (isMarked.test(i)) {
                commands.add(previous, new Marked(i));
                previousDirect = direct.spawn(new Serial(i), new Follows(previousDirect), new Marked(i));
            } else {
                previousDirect = direct.spawn(new Serial(i), new Follows(previousDirect));
            }
        }
        world.flush();
    }

    @Test
    void aRunAcrossPagesWithProvisionalIdsEqualsDirectSpawns() {
        spawnInBoth(MORE_THAN_TWO_PAGES, _ -> false);

        assertThat(world.entityCount()).isEqualTo(MORE_THAN_TWO_PAGES);
        assertThat(world.stateHash()).isEqualTo(direct.stateHash());
    }

    @Test
    void anAdditionInTheMiddleOfARunGoesToItsOwnEntity() {
        spawnInBoth(100, i -> i % 7 == 3);

        assertThat(world.stateHash()).isEqualTo(direct.stateHash());
    }

    @Test
    void aFilterSeesEveryEntityOfARunAsAdded() {
        Query added = world.query().added(Serial.class).build();
        added.forEach(_ -> {});
        spawnInBoth(100, _ -> false);

        List<Integer> seen = new ArrayList<>();
        added.each(Serial.class, (_, serial) -> seen.add(serial.number()));

        assertThat(seen).hasSize(100).isSorted();
    }

    @Test
    void aHookRunsForEachEntityBeforeTheNextExists() {
        List<Integer> counts = new ArrayList<>();
        world.onAdd(
                Serial.class,
                _ -> counts.add(world.query().with(Serial.class).build().count()));

        spawnInBoth(3, _ -> false);

        assertThat(counts).containsExactly(1, 2, 3);
    }
}
