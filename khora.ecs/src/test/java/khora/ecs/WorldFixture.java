package khora.ecs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import khora.api.ecs.World;
import khora.ecs.storage.Invariants;
import org.junit.jupiter.api.AfterEach;

/** Gives each test a world, checks its invariants afterwards, and fails on errors that the test did not take. */
abstract class WorldFixture {
    final List<RuntimeException> errors = new ArrayList<>();
    final World world = Worlds.builder().onError(errors::add).build();

    @AfterEach
    void checkAndClose() {
        Invariants.check(world);
        world.close();
        assertThat(errors).isEmpty();
    }

    RuntimeException takeError() {
        assertThat(errors).hasSize(1);
        return errors.removeFirst();
    }
}
