package khora.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Query;
import org.junit.jupiter.api.Test;

class EntityAtTest extends WorldFixture {
    @ComponentData
    record Counted(int number) {}

    @ComponentData
    record Odd() {}

    @Test
    void itUndoesABlocksOffsetAcrossPagesAndArchetypes() {
        world.spawn(world.template(new Counted(0)), 20_000, _ -> {});
        world.spawn(world.template(new Counted(0), new Odd()), 3, _ -> {});
        Query counted = world.query().with(Counted.class).build();
        long[] byOffset = new long[counted.count()];
        counted.forEach(block -> block.copyEntities(byOffset, block.offset()));

        assertThat(IntStream.range(0, byOffset.length)
                        .mapToLong(counted::entityAt)
                        .toArray())
                .isEqualTo(byOffset);
        assertThatThrownBy(() -> counted.entityAt(byOffset.length)).isInstanceOf(IndexOutOfBoundsException.class);
    }
}
