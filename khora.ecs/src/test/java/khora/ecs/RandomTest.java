package khora.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import khora.ecs.storage.Invariants;
import khora.api.ecs.Entity;
import khora.api.ecs.World;
import khora.api.ecs.Links;
import khora.api.ecs.Query;
import khora.api.ecs.Relation;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Storage;
import khora.api.ecs.Snapshot;
import khora.api.ecs.Commands;
import khora.api.ecs.Row;
import khora.api.ecs.Template;
import khora.api.ecs.Placement;
import khora.api.ecs.SaveException;
import khora.ecs.TestComponents.Position;
import khora.ecs.TestComponents.Velocity;
import khora.ecs.TestComponents.Likes;
import khora.ecs.TestComponents.Needs;
import khora.ecs.TestComponents.Venom;
import khora.ecs.TestComponents.Target;
import khora.ecs.TestComponents.Frozen;
import khora.ecs.TestComponents.Health;
import khora.ecs.TestComponents.Label;
import khora.ecs.TestComponents.Mood;
import khora.ecs.TestComponents.Temper;
import khora.ecs.TestComponents.Glow;

class RandomTest extends WorldFixture {
    @TempDir
    Path folder;

    private final Entity ship = world.spawn();

    @Test
    void theNumbersFollowTheSeedTheStepTheEntityAndThePurpose() {
        long first = world.random("loot", ship).nextLong();
        List<Long> all = new ArrayList<>(List.of(first, world.random("aim", ship).nextLong(), world.random("loot", Entity.NONE).nextLong()));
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
        assertThat(world.random("loot", ship).nextLong()).isEqualTo(0x97504C5DF1D58BCAL);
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
                pairs[8 * world.random("", id).nextInt(8) + world.random("", id + 1).nextInt(8)]++;
            }
        }

        // With 63 degrees of freedom, chi-squared exceeds 104 once in a thousand.
        assertThat(IntStream.of(pairs).mapToDouble(count -> Math.pow(count - 1000, 2) / 1000).sum()).isLessThan(104);
    }

    @Test
    void drawingAllocatesNothingAndRefusesAProvisionalId() {
        assertThat(Allocation.leastOf(() -> world.random("loot", ship.id()).nextFloat(1, 2))).isZero();
        assertThatThrownBy(() -> world.random("loot", world.commands().spawn())).hasMessageContaining("provisional");
    }
}
