package khora.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import khora.api.agent.AgentProfile;
import khora.api.agent.Importance;
import khora.api.ecs.Block;
import khora.api.ecs.EventReader;
import khora.api.ecs.Template;
import khora.api.ecs.World;
import khora.api.schedule.Reduction;
import khora.scheduler.Components.Heat;
import khora.scheduler.Components.Ping;
import khora.scheduler.Components.Spin;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AllocationTest extends SchedulerFixture {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final int FRAMES_PER_WINDOW = 20;

    private static long allocatedBy(Thread[] workers) {
        long bytes = 0;
        for (Thread worker : workers) {
            bytes += THREADS.getThreadAllocatedBytes(worker.threadId());
        }
        return bytes;
    }

    /** Returns the fewest bytes allocated in any window of frames. Early windows grow buffers and load classes. */
    private long steadyAllocation() {
        Thread[] workers = scheduler.workerThreads().toArray(Thread[]::new);
        long least = Long.MAX_VALUE;
        for (int window = 0; window < 30 && least > 0; window++) {
            // Reading another thread's counter allocates on this thread, so those reads stay outside this thread's
            // measurement.
            long byWorkers = -allocatedBy(workers);
            long byFrameThread = -THREADS.getCurrentThreadAllocatedBytes();
            for (int frame = 0; frame < FRAMES_PER_WINDOW; frame++) {
                scheduler.post(World::flush);
                scheduler.frame(3 * STEP / 2);
            }
            byFrameThread += THREADS.getCurrentThreadAllocatedBytes();
            least = Math.min(least, byFrameThread + byWorkers + allocatedBy(workers));
        }
        return least;
    }

    /** Makes the first block of each run wait for the last, which another thread must therefore run. */
    private static final class SecondThreadForcer {
        private volatile long lastBlockRanInStep = -1;

        void enter(Block block) {
            if (block.end() == 16 * BLOCK) {
                lastBlockRanInStep = block.step();
            }
            while (block.offset() == 0 && lastBlockRanInStep != block.step()) {
                LockSupport.parkNanos(20_000);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSteadyFrameAllocatesNothingOnAnyThread(ExecutionPath path) {
        useWorkers(2);
        spawn(16 * BLOCK);
        SecondThreadForcer forcer = new SecondThreadForcer();
        Reduction blocks = scheduler.reduction(0, Double::sum);
        Supplier<int[]> scratch = scheduler.perWorker(() -> new int[1]);
        EventReader<Ping, PingColumn> pings = world.reader("test", PingColumn.TYPE);
        Template spark = world.template(new Spin(0));
        scheduler
                .system("touch")
                .writes(Heat.class)
                .inModes("playing", "replay")
                .run((_, block) -> {
                    HeatColumn heat = block.write(HeatColumn.TYPE);
                    for (int row = block.start(); row < block.end(); row++) {
                        heat.value(row, heat.value(row) + 1);
                    }
                });
        path.declare(scheduler.system("work")).after("touch").reduces(blocks).run((_, block) -> {
            forcer.enter(block);
            path.visit(block);
            blocks.add(block, 1);
            block.commands().send(PingColumn.TYPE).value(0, scratch.get()[0]);
            block.commands().despawn(block.commands().spawn(spark));
        });
        scheduler
                .system("alone")
                .every(2)
                .when(scope -> scope.entityCount() > 0)
                .runExclusive((_, _) -> {});
        scheduler
                .seat(AgentProfile.named("audio")
                        .withImportance(Importance.OPTIONAL)
                        .withHardDependencies("work"))
                .system("listen")
                .onFrameThread()
                .runOnce((_, _) -> {
                    while (pings.next()) {
                        clock.incrementAndGet();
                    }
                });

        assertThat(steadyAllocation()).isZero();
        assertThat(blocks.result()).isEqualTo(16);
        assertThat(clock).hasValue(16 * world.step());
        assertThat(scheduler.chunksRun(1)).isGreaterThanOrEqualTo(world.step());
    }

    @Test
    void amortisedSystemsAllocateNothing() {
        spawn(16 * BLOCK);
        AgentSeat seat = scheduler.seat(AgentProfile.named("light"));
        seat.setBudgetMillis(20);
        seat.system("rows").reads(Heat.class).runAmortised(Block::offset, (_, _) -> clock.addAndGet(1_000_000));
        seat.system("tiles").runAmortised(() -> 500, tile -> tile % 9, (_, _, _) -> clock.addAndGet(1_000_000));

        assertThat(steadyAllocation()).isZero();
        assertThat(seat.amortisedNanos()).isEqualTo(20_000_000);
    }

    @Test
    void theMeterSeesWhatAWorkerAllocates() {
        useWorkers(2);
        spawn(16 * BLOCK);
        SecondThreadForcer forcer = new SecondThreadForcer();
        Thread frameThread = Thread.currentThread();
        AtomicReference<byte[]> garbage = new AtomicReference<>();
        scheduler.system("litter").reads(Heat.class).parallel().run((_, block) -> {
            forcer.enter(block);
            if (Thread.currentThread() != frameThread) {
                garbage.set(new byte[100]);
            }
        });
        assertThat(steadyAllocation()).isGreaterThan(100 * FRAMES_PER_WINDOW);
    }
}
