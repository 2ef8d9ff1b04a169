package khora.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicLong;
import khora.api.agent.AgentProfile;
import khora.api.ecs.Snapshot;
import khora.api.ecs.World;
import khora.api.schedule.Phase;
import khora.api.schedule.Resimulator;
import khora.ecs.Worlds;
import org.junit.jupiter.api.Test;

class RollbackCostTest {
    private static final long STEP_NANOS = 1_000_000;

    @Test
    void anAgentIsNotChargedForTheStepsThatRunAgain() {
        AtomicLong clock = new AtomicLong();
        try (World world = Worlds.create();
                Scheduler scheduler =
                        Scheduler.builder(world).workers(1).clock(clock::get).build()) {
            AgentSeat seat = scheduler.seat(AgentProfile.named("physics").withPhases(Phase.SIMULATE));
            seat.system("solve").in(Phase.SIMULATE).runOnce((_, _) -> clock.addAndGet(STEP_NANOS));
            Resimulator resimulator = scheduler.resimulator();
            Snapshot start = world.snapshot();
            scheduler.system("correct").in(Phase.INPUT).runExclusive((_, _) -> resimulator.runFrom(start));
            for (int step = 0; step < 4; step++) {
                scheduler.step();
            }
            long before = clock.get();

            scheduler.step();

            assertThat(clock.get() - before).isEqualTo(5 * STEP_NANOS);
            assertThat(seat.nanos()).isEqualTo(STEP_NANOS);
        }
    }
}
