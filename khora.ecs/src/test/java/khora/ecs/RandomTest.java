package khora.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import khora.api.ecs.Entity;
import khora.api.ecs.Snapshot;
import khora.api.ecs.World;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RandomTest extends WorldFixture {
    @TempDir
    Path folder;

    private final Entity ship = world.spawn();

    @Test
    void theNumbersFollowTheSeedTheStepTheEntityAndThePurpose() {
        long first = world.random("loot", ship).nextLong();
        List<Long> all = new ArrayList<>(List.of(
                first,
                world.random("aim", ship).nextLong(),
                world.random("loot", Entity.NONE).nextLong()));
        assertThat(world.random("loot", ship).nextLong()).isEqualTo(first);
        world.advanceStep();
        all.add(world.random("loot", ship).nextLong());
        try (World other = Worlds.builder().seed(2).build()) {
            all.add(other.random("loot", ship).nextLong());
        }

        assertThat(all).doesNotHaveDuplicates();
    }

    /** Stored games rely on these numbers. The value was worked out apart from this code. */
    @Test
    void theAlgorithmNeverChanges() {
        assertThat(world.random("loot", ship).nextLong()).isEqualTo(0x4DAC4229732C5BAAL);
    }

    @Test
    void theyRewindAndASaveCarriesTheSeed() throws IOException {
        double before = world.random("loot", ship).nextGaussian();
        Snapshot snapshot = world.snapshot();
        world.save(folder.resolve("a.sav"));
        world.advanceStep();
        world.restore(snapshot);

        assertThat(world.random("loot", ship).nextGaussian()).isEqualTo(before);
        try (World other = Worlds.builder().seed(99).build()) {
            other.load(folder.resolve("a.sav"));
            assertThat(other.random("loot", ship).nextGaussian()).isEqualTo(before);
        }
    }

    @Test
    void neighbouringEntitiesAndStepsDrawEvenlyAndIndependently() {
        int[] pairs = new int[64];
        for (int step = 0; step < 64; step++, world.advanceStep()) {
            for (long id = ship.id(); id < ship.id() + 2000; id += 2) {
                pairs[
                        8 * world.random("", id).nextInt(8)
                                + world.random("", id + 1).nextInt(8)]++;
            }
        }

        // With 63 degrees of freedom, chi-squared exceeds 104 once in a thousand.
        assertThat(IntStream.of(pairs)
                        .mapToDouble(count -> Math.pow(count - 1000, 2) / 1000)
                        .sum())
                .isLessThan(104);
    }

    @Test
    void drawingAllocatesNothingAndRefusesAProvisionalId() {
        assertThat(Allocation.leastOf(() -> world.random("loot", ship.id()).nextFloat(1, 2)))
                .isZero();
        assertThatThrownBy(() -> world.random("loot", world.commands().spawn())).hasMessageContaining("provisional");
    }
}
