package khora.examples.swarm;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import khora.api.ecs.Query;
import khora.api.ecs.SaveException;
import khora.api.ecs.World;
import khora.api.game.Key;
import khora.api.layout.Layout;
import khora.api.render.DrawList;
import khora.api.render.Painter;
import khora.api.render.SpriteBatch;
import khora.api.render.Surface;
import khora.api.schedule.Schedule;
import khora.engine.Display;
import khora.engine.Engine;
import khora.engine.EngineBuilder;
import khora.engine.InputSink;
import khora.examples.swarm.Data.Arena;
import khora.examples.swarm.Data.Hero;
import khora.examples.swarm.Data.Position;
import khora.examples.swarm.Data.Pursuit;
import khora.examples.swarm.Data.Score;
import khora.simd.Kernels;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SwarmTest {
    private static final int ENEMIES = 40_000;
    private static final int FRAMES = 240;

    private static EngineBuilder swarm() {
        return Engine.builder()
                .game(new Swarm())
                .entities(ENEMIES)
                .seed(7)
                .set("agents.spacing.mode.manual=loose")
                .set("agents.sparks.mode.manual=few");
    }

    private static long hash(EngineBuilder builder, Consumer<Engine> before) {
        try (Engine engine = builder.start()) {
            before.accept(engine);
            play(engine, FRAMES);
            return engine.world().stateHash();
        }
    }

    private static void play(Engine engine, int frames) {
        for (int frame = 0; frame < frames; frame++) {
            engine.step();
        }
        assertThat(engine.hasGameFailed()).isFalse();
    }

    @Test
    @Tag("slow")
    void workersVectorsAndLayoutsChangeNoBit() {
        long expected = hash(swarm().workers(1).simd(false), _ -> {});
        // From now on the kernels that are ready are the vector ones.
        assertThat(Kernels.fastest().vectorBits()).isPositive();

        for (int workers : new int[] {1, 2, 4}) {
            try (Engine engine = swarm().workers(workers).start()) {
                play(engine, FRAMES);
                JsonNode report = JsonMapper.shared().readTree(engine.report());

                assertThat(engine.world().stateHash()).isEqualTo(expected);
                assertThat(report.get("vectorBits").asInt()).isPositive();
                assertThat(report.get("chunksByWorker").valueStream().filter(chunks -> chunks.asLong() > 0))
                        .hasSizeGreaterThanOrEqualTo(Math.min(workers, 2));
            }
        }
        assertThat(hash(swarm().layout(Layout.ROWS), _ -> {})).isEqualTo(expected);
        assertThat(hash(swarm().layout(Layout.SPLIT), _ -> {})).isEqualTo(expected);
        assertThat(hash(swarm().layout(Layout.FIELDS), _ -> {})).isEqualTo(expected);
        try (Engine engine = swarm().repackEvery(7).start()) {
            for (int frame = 0; frame < FRAMES; frame++) {
                play(engine, 1);
                assertThat(engine.world().layouts())
                        .containsEntry(
                                "Vitals",
                                List.of(Layout.FIELDS, Layout.ROWS, Layout.SPLIT)
                                        .get(frame / 7 % 3));
            }
            assertThat(engine.world().stateHash()).isEqualTo(expected);
        }
    }

    @Test
    void anotherSeedOrOneFlippedBitGivesAnotherHash() {
        long plain = hash(swarm(), _ -> {});
        long reseeded = hash(swarm().seed(8), _ -> {});
        long flipped = hash(
                swarm(),
                engine -> engine.world().query().writes(Pursuit.class).build().forEach(block -> {
                    if (block.offset() == 0) {
                        PursuitColumn pursuit = block.write(PursuitColumn.TYPE);
                        pursuit.speed(
                                block.start(),
                                Float.intBitsToFloat(Float.floatToIntBits(pursuit.speed(block.start())) ^ 1));
                    }
                }));

        assertThat(List.of(plain, reseeded, flipped)).doesNotHaveDuplicates();
    }

    @Test
    void shuffledRowsFindTheirNeighboursAgain() {
        try (Engine engine = swarm().entities(10_000).start()) {
            Query enemies = enemiesOf(engine);
            enemies.sort((_, keys) -> Arrays.setAll(keys, row -> (int) HashRandom.key(1, row)));
            double shuffled = meanTurnBetweenRows(enemies);

            LongStream.range(0, 20_000).forEach(new RowOrder(engine.world())::sortSome);

            assertThat(meanTurnBetweenRows(enemies)).isLessThan(shuffled / 20);
        }
    }

    @Test
    @Tag("slow")
    void aLargeCrowdsRowsAreSortedAsItPlaysAndAlikeOnAnyWorkers() {
        long onOneWorker;
        try (Engine engine = swarm().entities(100_000).workers(1).start()) {
            Query enemies = enemiesOf(engine);
            long[] before =
                    IntStream.range(0, 100_000).mapToLong(enemies::entityAt).toArray();
            play(engine, 120);

            assertThat(IntStream.range(0, 100_000)
                            .filter(row -> enemies.entityAt(row) != before[row])
                            .count())
                    .isBetween(1000L, 25_000L);
            onOneWorker = engine.world().stateHash();
        }
        try (Engine engine =
                swarm().entities(100_000).workers(3).layout(Layout.ROWS).start()) {
            play(engine, 120);
            assertThat(engine.world().stateHash()).isEqualTo(onOneWorker);
        }
    }

    private static Query enemiesOf(Engine engine) {
        return engine.world().query().reads(Position.class).with(Pursuit.class).build();
    }

    /** Returns the mean angle, seen from the centre, between the enemies in consecutive rows. */
    private static double meanTurnBetweenRows(Query enemies) {
        DoubleSummaryStatistics turns = new DoubleSummaryStatistics();
        enemies.forEach(block -> {
            PositionColumn p = block.read(PositionColumn.TYPE);
            for (int row = block.start() + 1; row < block.end(); row++) {
                double turn = Math.atan2(p.y(row), p.x(row)) - Math.atan2(p.y(row - 1), p.x(row - 1));
                turns.accept(Math.abs(Math.IEEEremainder(turn, 2 * Math.PI)));
            }
        });
        return turns.getAverage();
    }

    @Test
    void thePopulationHoldsAndPlayGoesOnAfterADeath() {
        try (Engine engine = swarm().start()) {
            World world = engine.world();
            pileOntoTheHero(world);
            play(engine, FRAMES);

            assertThat(world.query().with(Pursuit.class).build().count()).isEqualTo(ENEMIES);
            assertThat(world.singleton(Score.class).deaths()).isPositive();
            assertThat(world.singleton(Score.class).best()).isPositive();
            assertThat(world.singleton(Hero.class).health()).isPositive();
        }
    }

    @Test
    void sparksAndSpacingAreSeenAndChangeNoBit() {
        Set<Long> hashes = new HashSet<>();
        Set<Integer> pictures = new HashSet<>();
        for (String strategies : List.of("off none", "fine none", "off storm", "variable variable")) {
            String[] each = strategies.split(" ", -1);
            try (Engine engine = swarm().fps(1)
                    .set("agents.spacing.mode.manual=" + each[0])
                    .set("agents.sparks.mode.manual=" + each[1])
                    .start()) {
                pileOntoTheHero(engine.world());
                play(engine, 20);
                hashes.add(engine.world().stateHash());
                pictures.add(sumOfBatches(engine.world()));
            }
        }

        assertThat(hashes).hasSize(1);
        assertThat(pictures).hasSize(4);
    }

    private static int sumOfBatches(World world) {
        AtomicInteger sum = new AtomicInteger();
        Painter painter = (Painter) Proxy.newProxyInstance(
                Painter.class.getClassLoader(), new Class<?>[] {Painter.class}, (_, _, arguments) -> {
                    if (arguments != null && arguments.length > 1 && arguments[1] instanceof SpriteBatch batch) {
                        sum.addAndGet(Arrays.hashCode(Arrays.copyOf(batch.xs(), batch.size())));
                    }
                    return null;
                });
        world.views(DrawList.class)
                .forEach(list -> IntStream.range(0, list.size()).forEach(call -> list.replay(call, painter)));
        return sum.get();
    }

    /** A fake display through which a test presses keys. */
    private static final class Player implements Display, Surface {
        final Queue<Key> taps = new ArrayDeque<>();

        @Override
        public void poll(InputSink sink) {
            for (Key key; (key = taps.poll()) != null; ) {
                sink.key(key, true);
                sink.key(key, false);
            }
        }

        @Override
        public Surface surface() {
            return this;
        }

        @Override
        public long present() {
            return 0;
        }

        @Override
        public int width() {
            return 1;
        }

        @Override
        public int height() {
            return 1;
        }

        @Override
        public int[] pixels() {
            return new int[1];
        }
    }

    @Test
    void withAPlayerTheGamePausesEndsAndStartsAgain() {
        Player player = new Player();
        try (Engine engine = swarm().display(player).start()) {
            World world = engine.world();
            pileOntoTheHero(world);
            player.taps.add(Key.P);
            play(engine, 2);
            Hero hurt = world.singleton(Hero.class);
            play(engine, 10);
            assertThat(world.singleton(Hero.class)).isEqualTo(hurt);

            player.taps.add(Key.P);
            play(engine, FRAMES);
            assertThat(engine.schedule().mode()).isEqualTo(GameControls.GAME_OVER);
            assertThat(world.singleton(Score.class).deaths()).isOne();

            player.taps.add(Key.ENTER);
            play(engine, 4);
            assertThat(engine.schedule().mode()).isEqualTo(Schedule.DEFAULT_MODE);
            assertThat(world.singleton(Hero.class)).isEqualTo(new Hero(0, 0, Combat.HERO_HEALTH));
            assertThat(world.query().with(Pursuit.class).build().count()).isEqualTo(ENEMIES);
        }
    }

    @Test
    void aGameThatWasSavedWhilePausedResumesPaused(@TempDir Path folder) throws SaveException {
        Path file = folder.resolve("paused.sav");
        Player player = new Player();
        try (Engine engine = swarm().entities(100).display(player).start()) {
            player.taps.add(Key.P);
            play(engine, 2);
            engine.saveNow(file);
        }
        try (Engine engine = swarm().display(player).resume(file).start()) {
            play(engine, 3);
            assertThat(engine.schedule().mode()).isEqualTo(GameControls.PAUSED);

            player.taps.add(Key.P);
            play(engine, 2);
            assertThat(engine.schedule().mode()).isEqualTo(Schedule.DEFAULT_MODE);
        }
    }

    @Test
    void aPileOnTheHeroIsMetOnlyAFewAtATime() {
        try (Engine engine = swarm().start()) {
            AtomicInteger killed = new AtomicInteger();
            engine.world().onRemove(Pursuit.class, _ -> killed.incrementAndGet());
            pileOntoTheHero(engine.world());
            play(engine, 1);

            assertThat(killed).hasValueBetween(1, 4 * EnemyGrid.PER_CELL);
        }
    }

    private static void pileOntoTheHero(World world) {
        world.query().with(Pursuit.class).build().addToAll(new Position(0, 0));
    }

    @Test
    void theSceneryIsProjectedAgainOnlyWhenItsDomainChanges() {
        try (Engine engine = swarm().start()) {
            List<DrawList> lists = engine.world().views(DrawList.class);
            play(engine, 1);
            DrawList scenery = lists.getFirst();
            play(engine, 10);
            assertThat(lists.getFirst()).isSameAs(scenery);

            engine.world().setSingleton(engine.world().singleton(Arena.class));
            play(engine, 1);
            assertThat(lists.getFirst()).isNotSameAs(scenery);
        }
    }

    /** Measures with the scalar kernels, because the vector ones allocate until the JIT has compiled them. */
    private static double allocatedBytesPerFrame(int workers) {
        try (Engine engine = swarm().workers(workers).simd(false).start()) {
            play(engine, 600);
            return JsonMapper.shared()
                    .readTree(engine.report())
                    .get("allocatedBytesPerFrame")
                    .asDouble();
        }
    }

    @Test
    @Tag("slow")
    void aGrowingFightAllocatesNothing() {
        // The JVM allocates a class's string constants on the thread that makes one of its methods hot, which on a busy
        // machine can take several runs. What the game itself allocates shows in every run.
        for (int workers : new int[] {2, 1}) {
            List<Double> runs = new ArrayList<>();
            while (runs.size() < 6 && (runs.isEmpty() || runs.getLast() >= 10)) {
                runs.add(allocatedBytesPerFrame(workers));
            }
            assertThat(runs.getLast()).as("after %s", runs).isLessThan(10);
        }
    }
}
