package khora.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import khora.api.agent.Agent;
import khora.api.agent.AgentContext;
import khora.api.agent.AgentProfile;
import khora.api.agent.Budget;
import khora.api.agent.Strategy;
import khora.api.agent.Workload;
import khora.api.ecs.ComponentData;
import khora.api.ecs.EventReader;
import khora.api.ecs.SaveException;
import khora.api.game.Key;
import khora.api.inspect.TimeControl;
import khora.api.schedule.Phase;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sample.Probe;
import sample.Total;
import tools.jackson.databind.JsonNode;

class HistoryTest extends WatchFixture {
    @ComponentData
    record Ballast(long a, long b, long c) {}

    @ComponentData
    record Gift(int amount, String from) {}

    /** The total after so many steps, as their first run left it. */
    private final Map<Long, Long> totals = new HashMap<>();

    /** The total follows the keys and the gifts. With ballast, 12 MiB hold a keyframe for about every fifteenth step. */
    private void start(int ballast, String... settings) {
        EngineBuilder builder =
                builder().history(true).set("history.memory_mb=12").set("history.seconds=5");
        Stream.of(settings).forEach(builder::set);
        engine = builder.start();
        engine.world().spawn(engine.world().template(new Ballast(1, 2, 3)), ballast, _ -> {});
        EventReader<Gift, GiftColumn> gifts = game.world().reader("gifts", GiftColumn.TYPE);
        game.schedule().system("play").runExclusive((frame, world) -> {
            long more = game.input().isDown(Key.SPACE) ? 17 : 0;
            while (gifts.next()) {
                more += gifts.get().amount() + gifts.get().from().length();
            }
            world.set(hero, new Total(world.get(hero, Total.class).value() + more));
        });
        Phase last = game.schedule().addPhaseAfter(Phase.SIMULATE, "last");
        game.schedule().system("note").in(last).runExclusive((frame, world) -> {
            if (!frame.isRerun()) {
                totals.put(world.step() + 1, total());
            }
        });
    }

    private long total() {
        return engine.world().get(hero, Total.class).value();
    }

    /** Plays frames of no to three steps, with keys and events at random. */
    private void play(int frames) {
        RandomGenerator random = new SplittableRandom(engine.frames());
        for (int i = 0; i < frames; i++) {
            engine.input().key(Key.SPACE, random.nextBoolean());
            if (random.nextInt(5) == 0) {
                game.postEvent(new Gift(random.nextInt(100), "é".repeat(random.nextInt(3))));
            }
            engine.frame(random.nextLong(50_000_000));
        }
    }

    private long served(CompletableFuture<Long> request) {
        while (!request.isDone()) {
            engine.frame(0);
        }
        return request.join();
    }

    private void assertThatEveryKeptStepIsReached() {
        served(engine.time().pause());
        TimeControl.Status kept = engine.time().status();
        List<Long> steps = new ArrayList<>(LongStream.rangeClosed(Math.max(1, kept.firstKept()), kept.lastKept())
                .boxed()
                .toList());
        Collections.shuffle(steps, new SplittableRandom(1));
        for (long step : steps) {
            assertThat(served(engine.time().goTo(step))).isEqualTo(step);
            assertThat(total()).as("after step " + step).isEqualTo(totals.get(step));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 10_000})
    void everyStepOfTheLastSecondsCanBeReachedInAnyOrder(int ballast) {
        start(ballast);
        play(400);
        long present = engine.world().step();
        long hash = engine.world().stateHash();

        assertThat(present - engine.time().status().firstKept()).isBetween(300L, 330L);
        assertThatEveryKeptStepIsReached();
        assertThat(served(engine.time().goTo(Long.MAX_VALUE))).isEqualTo(present);
        assertThat(engine.world().stateHash()).isEqualTo(hash);
        assertThat(engine.frames()).isEqualTo(400);
    }

    @Test
    void goingOnFromThePastDropsTheFutureAndKeepsThePast() {
        start(10_000);
        play(100);
        for (int round = 0; round < 5; round++) {
            long step = served(engine.time().rewind(33 + round));
            served(engine.time().resume());

            assertThat(engine.time().status().lastKept()).isEqualTo(step);
            play(30);
        }

        assertThatEveryKeptStepIsReached();
    }

    @Test
    void steppingFollowsTheHistoryToItsEndAndThenMakesNewFrames() {
        start(0);
        play(20);
        long present = engine.world().step();
        served(engine.time().rewind(5));

        assertThat(served(engine.time().step(2))).isEqualTo(present - 3);
        assertThat(engine.frames()).isEqualTo(20);
        assertThat(served(engine.time().step(7))).isEqualTo(present + 4);
        engine.step();
        assertThat(engine.frames()).isEqualTo(24);
        assertThat(engine.time().status().paused()).isTrue();
    }

    @Test
    void postedWorkAndLoadsAreNoGapInIt() throws SaveException {
        start(10_000);
        play(30);
        game.schedule().post(world -> world.set(hero, new Total(-1)));
        totals.put(engine.world().step(), -1L);
        play(30);
        engine.saveNow(folder.resolve("then.sav"));
        long saved = engine.world().step();
        assertThatEveryKeptStepIsReached();

        served(engine.time().goTo(10));
        engine.world().load(folder.resolve("then.sav"));
        served(engine.time().resume());
        play(10);

        assertThat(engine.time().status().firstKept()).isEqualTo(saved);
        assertThatEveryKeptStepIsReached();
    }

    @Test
    void whatAnEmbedderWritesBetweenFramesIsInIt() {
        start(10_000);
        for (int round = 0; round < 10; round++) {
            play(5);
            engine.world().set(hero, new Total(round));
            totals.put(engine.world().step(), total());
        }

        assertThatEveryKeptStepIsReached();
    }

    @Test
    @Tag("slow")
    void itReachesBackPastAPluginsArrivalAndGoesOnWithThePlugin() throws IOException {
        start(10_000);
        play(40);
        drop(
                "tax.jar",
                Jar.agent("tax", "tax", "@ComponentData record Rate(int value) {}", """
                c.initSingleton(new Rate(3));
                c.schedule().system("tax").writes(Total.class).mayRead(Rate.class).run((f, b) ->
                    b.each(Total.class, (row, t) -> row.set(new Total(t.value() - b.singleton(Rate.class).value()))));
                """)
                        .importing("sample"));
        long before = engine.world().step();
        served(engine.time().pause());
        await("plugin.started", 1);
        served(engine.time().resume());
        play(40);

        assertThatEveryKeptStepIsReached();
        served(engine.time().goTo(before - 7));
        served(engine.time().resume());
        play(10);
        assertThat(report().get("failedFrames").asInt()).isZero();
    }

    @Test
    void eachStepRunsAgainWithTheStrategyThatItHad() throws IOException {
        start(10_000);
        game.addAgent(new Tax());
        for (String strategy : List.of("high", "low", "high")) {
            configure("agents.tax.mode.manual = '" + strategy + "'");
            playUntil(() -> game.performance().strategyOf("tax").equals(strategy));
            play(9);
        }

        assertThatEveryKeptStepIsReached();
    }

    /** Its strategy changes the simulation. */
    private final class Tax implements Agent {
        private int rate;

        @Override
        public AgentProfile profile() {
            return AgentProfile.named("tax").withPhases(Phase.SIMULATE).withStrategiesThatChangeTheSimulation();
        }

        @Override
        public void join(AgentContext context) {
            context.schedule()
                    .system("tax")
                    .in(Phase.SIMULATE)
                    .mayWrite(Total.class)
                    .runOnce((_, scope) -> scope.set(
                            hero, new Total(scope.get(hero, Total.class).value() - rate)));
        }

        @Override
        public List<Strategy> quote(Workload workload) {
            return List.of(Strategy.of("low", 0.1, 0.5), Strategy.of("high", 0.2, 1));
        }

        @Override
        public void apply(Budget budget) {
            rate = budget.strategy().equals("low") ? 2 : 9;
        }
    }

    @Test
    @Tag("slow")
    void itGetsShorterRatherThanPassItsMemory() {
        start(10_000);
        play(1);
        long before = liveHeapBytes();

        // Each write between frames costs a snapshot of 400 KB.
        for (int step = 0; step < 200; step++) {
            engine.world().set(hero, new Total(step));
            engine.step();
        }

        assertThat(liveHeapBytes() - before).isBetween(6L << 20, 13L << 20);
        assertThat(engine.world().step() - engine.time().status().firstKept()).isBetween(15L, 40L);
    }

    /** What earlier tests have left can take several collections to go, with its cleaners running in between. */
    private static long liveHeapBytes() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        for (int i = 0; i < 4; i++) {
            LockSupport.parkNanos(50_000_000);
            memory.gc();
        }
        return memory.getHeapMemoryUsage().getUsed();
    }

    @Test
    void aWorldThatIsTooLargeGetsNoHistoryAndIsToldWhy() {
        start(100_000);
        play(2);

        assertThat(awaitReason("alert", 1)).contains("no history is kept", "history.memory_mb");
        assertThatThrownBy(() -> served(engine.time().rewind(1))).hasMessageContaining("holds nothing");
    }

    @Test
    void aPauseLowersNoFrameRateAndItsLastChangeNamesTheSegment() throws IOException {
        start(0);
        play(1);
        served(engine.time().pause());
        for (int fps : new int[] {50, 40}) {
            configure("engine.fps = " + fps);
            await("settings.changed", fps == 50 ? 1 : 2);
        }
        engine.step();

        served(engine.time().step(1));
        LockSupport.parkNanos(200_000_000);
        engine.step();
        served(engine.time().step(1));

        JsonNode segment = report().at("/segments/1");
        assertThat(segment.get("cause").asString()).contains("40");
        assertThat(segment.get("fps").asDouble()).isGreaterThanOrEqualTo(39);
    }

    @Test
    void aLongPauseIsNoHang() {
        start(0, "engine.watchdog_seconds=0.5");
        served(engine.time().pause());

        long end = System.nanoTime() + 1_200_000_000L;
        while (System.nanoTime() - end < 0) {
            engine.step();
        }

        assertThat(events("alert")).isEmpty();
    }

    @Test
    void withoutAHistoryItStillPausesAndDraws() {
        start(0, "history.enabled=false");
        List<Float> drawn = new ArrayList<>();
        game.schedule().system("draw").in(Phase.RENDER).runOnce((frame, _) -> drawn.add(frame.dt()));

        served(engine.time().pause());

        assertThat(drawn).containsExactly(0f);
        assertThat(served(engine.time().step(3))).isEqualTo(3);
        assertThatThrownBy(() -> served(engine.time().rewind(1))).hasMessageContaining("--inspect");
    }

    private static Jar jumper(int gravity) {
        return arena(
                "@ComponentData public record Jumper(int height, int speed) {} @ComponentData record Age(int steps) {}",
                """
                s.system("age").writes(Age.class).run((f, b) -> b.each(Age.class, (row, age) -> row.set(new Age(age.steps() + 1))));
                s.system("jump").writes(Jumper.class).run((f, b) -> b.each(Jumper.class, (row, j) -> {
                    int speed = c.input().wasPressed(f, Key.SPACE) ? 12 : j.height() > 0 ? j.speed() - %d : 0;
                    row.set(new Jumper(Math.max(0, j.height() + speed), speed));
                    Probe.SEEN.put("%1$d", Math.max(j.height(), (int) Probe.SEEN.getOrDefault("%1$d", 0)));
                }));
                """.formatted(gravity),
                "w.spawn(new Jumper(0, 0), new Age(0));");
    }

    @Test
    @Tag("slow")
    void aReloadedGameJumpsAgainAndIsToldWhatChangedFirst() throws IOException {
        build(jumper(4));
        engine = watching().set("history.playback_seconds=2").start();
        for (int step = 0; step < 60; step++) {
            engine.input().key(Key.SPACE, step == 20);
            engine.step();
        }
        served(engine.time().pause());

        reload(jumper(2));
        playUntil(() -> engine.time().status().paused());

        assertThat(awaitReason("history.playback", 1))
                .isEqualTo("step 21 is the first that the new code changes: Jumper.height, Jumper.speed");
        assertThat(Probe.SEEN).containsEntry("4", 24).containsEntry("2", 42);
        assertThat(engine.world().step()).isEqualTo(60);

        reload(jumper(2));
        assertThat(awaitReason("history.playback", 2)).isEqualTo("the new code changes nothing in steps 0 to 59");
    }
}
