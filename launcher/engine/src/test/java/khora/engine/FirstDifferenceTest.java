package khora.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Entity;
import khora.api.ecs.EventReader;
import khora.api.ecs.Scope;
import khora.api.ecs.Snapshot;
import khora.api.game.Key;
import khora.api.schedule.Phase;
import khora.api.schedule.Reduction;
import khora.api.schedule.Resimulator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import sample.Total;

class FirstDifferenceTest extends EngineFixture {
    @ComponentData
    record Spark(float x, float y) {}

    @ComponentData
    record Bag(List<String> items) {}

    private static final AtomicInteger COUNTER = new AtomicInteger();

    private Entity spark;

    private void start(int frames, int workers) {
        EngineBuilder builder = builder().workers(workers);
        engine = (frames == 0 ? builder : builder.syncTest(frames)).start();
        spark = engine.world().spawn(new Spark(1, 2));
        engine.world().spawn(engine.world().template(new Spark(0, 0)), 5000, _ -> {});
        game.schedule()
                .system("drift")
                .writes(Spark.class)
                .parallel()
                .run((_, block) -> block.each(Spark.class, (row, at) -> row.set(new Spark(at.x() + 1, at.y()))));
    }

    /** Adds a sound system after the faulty one, which must not be blamed for passing the fault on. */
    private String finding() {
        game.schedule()
                .system("follow")
                .mayRead(Spark.class)
                .writes(Total.class)
                .run((_, block) -> block.set(
                        hero, new Total((long) block.get(spark, Spark.class).y())));
        playUntil(engine::isOver);
        assertThat(engine.hasGameFailed()).isTrue();
        waitUntil(() -> !events("sync.failed").isEmpty());
        return events("sync.failed").getFirst().get("reason").asString();
    }

    private void fromStepFive(String name, Consumer<Scope> fault) {
        game.schedule().system(name).mayWrite(Spark.class, Bag.class).runOnce((_, scope) -> {
            if (scope.step() >= 5) {
                fault.accept(scope);
            }
        });
    }

    @Test
    void aClock() {
        start(3, 2);
        fromStepFive(
                "clock",
                scope ->
                        scope.set(spark, new Spark(scope.get(spark, Spark.class).x(), System.nanoTime() % 10_000_000)));

        assertThat(finding())
                .startsWith("in step 5, the system \"clock\" of the game is the first whose output differs: " + spark
                        + ", Spark.y was ");
    }

    @Test
    void aStaticCounter() {
        start(3, 1);
        COUNTER.set(0);
        fromStepFive(
                "counter",
                scope ->
                        scope.set(spark, new Spark(scope.get(spark, Spark.class).x(), COUNTER.incrementAndGet())));

        assertThat(finding()).contains("step 5", "\"counter\"", "Spark.y was 1.0 and is 2.0 when run again");
        assertThat(engine.world().get(spark, Spark.class).y())
                .as("the run's own value")
                .isEqualTo(1);
    }

    @Test
    void aMutableList() {
        start(3, 2);
        Entity bag = engine.world().spawn(new Bag(new ArrayList<>()));
        fromStepFive("collect", scope -> scope.get(bag, Bag.class).items().add("gem"));

        assertThat(finding())
                .contains("step 5", "\"collect\"", bag + ", Bag.items was [gem] and is [gem, gem]", "@Copied");
    }

    @Test
    void aValueThatGoesThroughACommand() {
        start(2, 2);
        COUNTER.set(0);
        fromStepFive("spawn", scope -> scope.commands().spawn(new Spark(0, COUNTER.incrementAndGet())));

        assertThat(finding()).contains("step 5", "\"spawn\"", "commands", "Spark.y was 1.0 and is 2.0");
    }

    @Test
    void aValueThatGoesThroughAReduction() {
        start(2, 2);
        Reduction sum = game.schedule().reduction(0, Double::sum);
        game.schedule()
                .system("guilty")
                .reads(Total.class)
                .reduces(sum)
                .run((_, block) -> sum.add(block, COUNTER.incrementAndGet()));
        fromStepFive("innocent", scope -> scope.set(spark, new Spark(0, (float) sum.result())));

        assertThat(finding())
                .containsSubsequence("\"guilty\" of the game is the first", "after the system \"innocent\"", "Spark.y");
    }

    @Test
    void presentationStillSeesEachEventOnceInARollback() {
        start(2, 2);
        Resimulator resimulator = game.schedule().resimulator();
        EventReader<Spark, SparkColumn> flashes = game.world().reader("flashes", SparkColumn.TYPE);
        List<Float> seen = new ArrayList<>();
        game.schedule()
                .system("flash")
                .runOnce((_, scope) -> scope.commands().send(new Spark((float) scope.step(), 0)));
        game.schedule().system("show").in(Phase.RENDER).runOnce((_, _) -> {
            while (flashes.next()) {
                seen.add(flashes.get().x());
            }
        });
        Snapshot first = engine.world().snapshot();

        for (int step = 0; step < 5; step++) {
            resimulator.runFrom(first);
            engine.step();
        }

        assertThat(seen).containsExactly(0f, 1f, 2f, 3f, 4f);
    }

    @Test
    void scratchMemoryThatCarriesOverBetweenBlocks() {
        start(2, 1);
        Supplier<int[]> scratch = game.schedule().perWorker(() -> new int[1]);
        game.schedule()
                .system("carry")
                .writes(Spark.class)
                .parallel()
                .run((_, block) ->
                        block.each(Spark.class, (row, at) -> row.set(new Spark(at.x(), scratch.get()[0]++))));

        assertThat(finding()).contains("step 0", "\"carry\"");
    }

    @Test
    @Tag("slow")
    void aPluginsSystem() throws IOException {
        start(3, 2);
        drop(
                "luck.jar",
                Jar.agent(
                                "luck",
                                "luck",
                                "static long draws;",
                                "c.schedule().system(\"draw\").writes(Total.class).run((f, b) -> b.each(Total.class, (row, t) -> row.set(new Total(++draws))));")
                        .importing("sample"));

        assertThat(finding()).contains("the system \"draw\" of the bundle luck", hero + ", Total.value was 1 and is 2");
    }

    @Test
    void aSoundGameEndsAsItWouldWithoutTheTest() {
        List<String> results = new ArrayList<>();
        for (int frames : new int[] {0, 4}) {
            start(frames, 2);
            List<Long> drawn = new ArrayList<>();
            game.schedule().system("keys").runExclusive((frame, world) -> {
                if (game.input().wasPressed(frame, Key.SPACE)) {
                    world.spawn(new Spark(world.random("x", hero).nextFloat(), 0));
                    game.schedule().setMode(world.step() % 2 == 0 ? "menu" : "playing");
                }
            });
            game.schedule().onEnter("menu", world -> world.spawn(new Total(world.step())));
            game.schedule().system("draw").in(Phase.RENDER).runOnce((_, scope) -> drawn.add(scope.step()));
            for (int frame = 0; frame < 40; frame++) {
                engine.input().key(Key.SPACE, frame % 3 == 0);
                if (frame % 11 == 0) {
                    game.schedule().post(world -> world.spawn(new Spark(5, 5)));
                }
                engine.frame(frame % 4 * 12_000_000L);
            }
            assertThat(engine.hasGameFailed()).isFalse();
            results.add(
                    engine.world().stateHash() + " " + drawn + engine.world().layouts());
            engine.close();
        }

        assertThat(results.getLast()).isEqualTo(results.getFirst());
    }
}
