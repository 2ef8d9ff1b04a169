package khora.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Entity;
import khora.api.ecs.Query;
import khora.api.ecs.World;
import khora.api.schedule.Phase;
import khora.api.spi.HostedWorld;
import khora.api.spi.RepeatCounter;
import khora.ecs.Worlds;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LongRunTest {
    @ComponentData
    record Level(int value) {}

    @ComponentData
    record Owner(Entity entity) {}

    @ParameterizedTest
    @ValueSource(longs = {1L << 31, 1L << 32})
    void frameNumbersPassWhereAnIntWouldWrapAndTheClockWhereALongDoes(long wrap) {
        AtomicLong clock = new AtomicLong(Long.MAX_VALUE - 50);
        List<Long> ran = new ArrayList<>();
        try (World world = Worlds.create();
                Scheduler scheduler = Scheduler.builder(world)
                        .workers(1)
                        .clock(clock::incrementAndGet)
                        .build()) {
            scheduler.system("third").in(Phase.UPDATE).every(3).runOnce((frame, _) -> ran.add(frame.number()));
            ((HostedWorld) world).scheduleState().frameNumber = wrap - 11;
            ((HostedWorld) world).scheduleState().frames = wrap - 10;
            for (int i = 0; i < 20; i++) {
                assertThat(scheduler.step().workNanos()).isBetween(1L, 100L);
            }
        }
        assertThat(clock.get()).isNegative();
        assertThat(ran)
                .isEqualTo(LongStream.range(wrap - 10, wrap + 10)
                        .filter(number -> number % 3 == 0)
                        .boxed()
                        .toList());
    }

    /**
     * A provisional id holds the number of its fence, which wraps at 8,192. Change tracking uses flags instead of
     * counters, so a change must still be seen however many frames later it is read.
     */
    @Test
    void provisionalIdsAndAReaderOfChangesOutlastTheFenceCounter() {
        try (World world = Worlds.create();
                Scheduler scheduler = Scheduler.builder(world)
                        .workers(1)
                        .onFailure(failure -> {
                            throw failure;
                        })
                        .build()) {
            Entity level = world.spawn(new Level(0));
            Query changed = world.query().changed(Level.class).build();
            changed.forEach(_ -> {});
            world.set(level, new Level(1));
            world.setSingleton(new Owner(Entity.NONE));
            scheduler.system("replace").mayWrite(Owner.class).runOnce((_, scope) -> {
                scope.commands().despawn(scope.singleton(Owner.class).entity().id());
                scope.setSingleton(new Owner(new Entity(scope.commands().spawn())));
            });
            for (int frame = 0; frame < 20_000; frame++) {
                scheduler.step();
                assertThat(world.isAlive(world.singleton(Owner.class).entity())).isTrue();
            }

            List<Long> seen = new ArrayList<>();
            changed.forEach(block -> seen.add(block.entity(block.start())));
            assertThat(seen).containsExactly(level.id());
            assertThat(world.entityCount()).isEqualTo(2);
        }
    }

    @Test
    void aRepeatedErrorIsToldOnceAndThenCountedAndOldKindsAreForgotten() {
        RepeatCounter repeats = new RepeatCounter();

        assertThat(LongStream.range(0, 5000)
                        .map(id -> repeats.count(RepeatCounter.kindOf("entity " + id + " failed")))
                        .filter(count -> count > 0))
                .containsExactly(1L, 10L, 100L, 1000L);
        IntStream.range(0, 2000).forEach(kind -> repeats.count("kind " + kind));
        assertThat(repeats.count(RepeatCounter.kindOf("entity 1 failed"))).isEqualTo(1);
    }

    @Test
    void runningOutOfHeapOnAWorkerEndsTheFrameWithThatError() {
        try (World world = Worlds.create();
                Scheduler scheduler =
                        Scheduler.builder(world).workers(4).onFailure(_ -> {}).build()) {
            world.spawn(world.template(new Level(0)), 10_000, _ -> {});
            Rendezvous rendezvous = new Rendezvous(2);
            Thread frameThread = Thread.currentThread();
            scheduler.system("greedy").reads(Level.class).parallel().run((_, _) -> {
                rendezvous.arrive();
                if (Thread.currentThread() != frameThread) {
                    throw new OutOfMemoryError("Java heap space");
                }
            });

            assertThatThrownBy(scheduler::step).isInstanceOf(OutOfMemoryError.class);
        }
    }
}
