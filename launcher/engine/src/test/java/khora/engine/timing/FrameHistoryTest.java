package khora.engine.timing;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import khora.api.agent.AgentProfile;
import khora.api.ecs.World;
import khora.api.schedule.Schedule;
import khora.api.spi.HostedWorld;
import khora.ecs.Worlds;
import khora.engine.frame.FrameStats;
import khora.scheduler.Scheduler;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class FrameHistoryTest {
    private long repacks;
    private long swaps = 1;

    @AutoClose
    private final World world = Worlds.builder().build();

    @AutoClose
    private final Scheduler scheduler = Scheduler.builder(world).workers(1).build();

    private final FrameHistory history = new FrameHistory(
            requireNonNull(((HostedWorld) world).scheduleState().control),
            new FrameMarks(() -> repacks, () -> swaps),
            agent -> "bundle of " + agent);
    private final FrameStats stats = new FrameStats();

    private void runFrame(long workMillis) {
        history.frameStarted();
        scheduler.step();
        stats.number = history.frames();
        stats.workNanos = workMillis * 1_000_000;
        history.frameEnded(stats);
    }

    /** It lasts until the clock has moved, since a system that took no time is left out. */
    private static void addSystem(Schedule schedule, String name) {
        schedule.system(name).runOnce((_, _) -> {
            for (long start = System.nanoTime(); System.nanoTime() == start; ) {
                Thread.onSpinWait();
            }
        });
    }

    @Test
    void theLatestFramesAreKeptAndTheWorstOutliveThem() {
        addSystem(scheduler.seat(AgentProfile.named("fog")), "drift");
        for (int frame = 0; frame < 1000; frame++) {
            runFrame(frame < 20 ? 100 + frame : 1);
        }
        assertThat(history.figures(0, 1000).stream().map(FrameFigures::number))
                .containsExactlyElementsOf(LongStream.range(400, 1000).boxed().toList());
        assertThat(history.worst().stream().map(frame -> frame.figures().number()))
                .containsExactly(19L, 18L, 17L, 16L, 15L, 14L, 13L, 12L, 11L, 10L);
        assertThat(LongStream.of(-1, 9, 10, 399, 400, 999, 1000)
                        .filter(frame -> history.find(frame).isPresent()))
                .containsExactly(10L, 400L, 999L);
        assertThat(history.find(10).orElseThrow().costs())
                .anyMatch(cost -> cost.name().equals("drift") && cost.bundle().equals("bundle of fog"));
    }

    private List<String> systemsOfGameIn(long frame) {
        return history.find(frame).orElseThrow().costs().stream()
                .filter(cost -> cost.bundle().equals("game"))
                .map(FrameCosts.Cost::name)
                .toList();
    }

    @Test
    void manySystemsFitAndTheFramesBeforeThemStay() {
        addSystem(scheduler, "first");
        runFrame(1);
        runFrame(1);
        for (int i = 0; i < 300; i++) {
            addSystem(scheduler, "system " + i);
        }
        runFrame(1);
        assertThat(systemsOfGameIn(1)).containsExactly("first");
        assertThat(systemsOfGameIn(2)).hasSize(301).doesNotHaveDuplicates();
    }

    @Test
    void aRepackOrASwapMarksTheNextFrameAlone() {
        runFrame(1);
        repacks++;
        runFrame(1);
        swaps++;
        runFrame(1);
        assertThat(history.figures(0, 3)).extracting(FrameFigures::repacks).containsExactly(0L, 1L, 0L);
        assertThat(history.figures(0, 3)).extracting(FrameFigures::swaps).containsExactly(0L, 0L, 1L);
    }
}
