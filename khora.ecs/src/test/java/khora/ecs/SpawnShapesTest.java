package khora.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Entity;
import khora.api.ecs.Query;
import khora.api.ecs.World;
import khora.api.layout.Layout;
import khora.api.spi.HostedWorld;
import khora.api.spi.TypeSwap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A shape that is spawned often is stored by compiled code, which must do what the general way does. */
class SpawnShapesTest {
    private static final int OFTEN = 5000;
    private static final int REFUSED = -1;

    @ComponentData(name = "shapes.Weight")
    record Weight(int grams) {}

    @ComponentData(name = "shapes.Weight")
    record LargerWeight(long grams) {}

    @ComponentData(name = "shapes.Age")
    record Age(int days, int hours) {
        @Override
        public int days() {
            if (days == REFUSED) {
                throw new ArithmeticException("no such age");
            }
            return days;
        }
    }

    @AutoClose
    private final World world = Worlds.create();

    @BeforeEach
    void spawnOften() {
        IntStream.range(0, OFTEN).forEach(i -> world.spawn(new Weight(i), new Age(i, 1)));
    }

    @Test
    void eitherOrderOfArgumentsDirectlyOrByCommandsGivesTheSameWorld() {
        try (World reversed = Worlds.create();
                World deferred = Worlds.create()) {
            for (int i = 0; i < OFTEN; i++) {
                reversed.spawn(new Age(i, 1), new Weight(i));
                deferred.commands().spawn(new Weight(i), new Age(i, 1));
            }
            deferred.flush();

            assertThat(world.stateHash()).isEqualTo(reversed.stateHash()).isEqualTo(deferred.stateHash());
        }
    }

    @Test
    void itFollowsARepackAndAFilterSeesTheNewRow() {
        Query changed = world.query().changed(Age.class).build();
        changed.forEach(_ -> {});
        world.setLayout(Age.class, Layout.ROWS);

        Entity entity = world.spawn(new Weight(7), new Age(8, 9));

        assertThat(world.components(entity)).containsExactly(new Age(8, 9), new Weight(7));
        List<Long> seen = new ArrayList<>();
        changed.forEach(
                block -> IntStream.range(block.start(), block.end()).forEach(row -> seen.add(block.entity(row))));
        assertThat(seen).containsExactly(entity.id());
    }

    @Test
    void anAccessorThatThrowsLeavesNoEntity() {
        assertThatThrownBy(() -> world.spawn(new Weight(1), new Age(REFUSED, 0)))
                .isInstanceOf(ArithmeticException.class);

        assertThat(world.entityCount()).isEqualTo(OFTEN);
    }

    @Test
    void aTypeThatHasBeenSwappedIsStoredAsItsNewClass() {
        TypeSwap swap = ((HostedWorld) world)
                .swapTypes(Weight.class::equals, LargerWeight.class::equals, List.of(LargerWeight.class));
        swap.release();
        swap.admit();

        Entity entity = world.spawn(new LargerWeight(1L << 40), new Age(2, 3));

        assertThat(world.components(entity)).containsExactly(new Age(2, 3), new LargerWeight(1L << 40));
    }
}
