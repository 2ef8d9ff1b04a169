package khora.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import khora.api.agent.Agent;
import khora.api.agent.AgentContext;
import khora.api.agent.AgentProfile;
import khora.api.agent.Budget;
import khora.api.agent.Strategy;
import khora.api.agent.Workload;
import khora.api.ecs.Block;
import khora.api.ecs.PrivateState;
import khora.api.game.Input;
import khora.api.game.Key;
import khora.api.schedule.Phase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sample.Total;
import sample.TotalColumn;

/** Traces that start and stop while the game runs. */
class RunningTraceTest extends EngineFixture {
    private static final Duration WAIT = Duration.ofSeconds(30);

    private final ScriptedDisplay display = new ScriptedDisplay();

    private Path trace() {
        return folder.resolve("traces").resolve("run.trace");
    }

    /** Runs frames that each leave a part of a step over. */
    private void play(int frames) {
        for (int i = 0; i < frames; i++) {
            engine.frame(11_000_000);
        }
    }

    private static void mix(Block block, long value) {
        TotalColumn total = block.write(TotalColumn.TYPE);
        total.value(block.start(), total.value(block.start()) * 31 + value);
    }

    private void start(CompletableFuture<Path> started) {
        play(1);
        assertThat(started).succeedsWithin(WAIT);
    }

    /** Records a few frames, and returns the hash that they end in. */
    private long record(Path file) {
        start(engine.startTrace(file));
        play(5);
        assertThat(engine.stopTrace()).succeedsWithin(WAIT).isEqualTo(file);
        return engine.world().stateHash();
    }

    private void assertReplays(EngineBuilder builder, Path file, long hash, Runnable setUp) {
        engine.close();
        engine = builder.workers(1).replay(file).start();
        setUp.run();
        while (!engine.isOver()) {
            engine.step();
        }
        assertThat(engine.world().stateHash()).isEqualTo(hash);
        assertThat(engine.hasGameFailed()).isFalse();
    }

    private void assertReplays(long hash, Runnable setUp) {
        assertReplays(builder(), trace(), hash, setUp);
    }

    private void addSystemsOfTimeModeAndInput() {
        Input input = game.input();
        for (Phase phase : List.of(Phase.INPUT, Phase.SIMULATE)) {
            game.schedule().system("mix " + phase).in(phase).writes(Total.class).run((frame, block) -> {
                mix(block, Float.floatToIntBits(frame.alpha()) + frame.number());
                mix(block, game.schedule().mode().length());
                mix(
                        block,
                        Float.floatToIntBits(input.wheel(frame))
                                + input.typed(frame).length());
                for (Key key : List.of(Key.W, Key.A)) {
                    mix(
                            block,
                            (input.isDown(key) ? 1 : 0)
                                    + (input.wasPressed(frame, key) ? 2 : 0)
                                    + (input.wasReleased(frame, key) ? 4 : 0));
                }
            });
        }
        game.schedule()
                .system("third")
                .in(Phase.UPDATE)
                .every(3)
                .writes(Total.class)
                .run((_, block) -> mix(block, 3));
    }

    @Test
    void aTraceCarriesTheTimeTheModeAndTheInputThatItStartsFrom() {
        engine = builder().display(display).start();
        addSystemsOfTimeModeAndInput();
        display.key(Key.W, true);
        game.schedule().setMode("cave");
        play(7);
        // No step runs in these two frames, so the steps have yet to see this tap when the trace begins.
        display.key(Key.A, true);
        display.then(sink -> sink.wheel(2));
        engine.frame(0);
        display.key(Key.A, false);
        engine.frame(0);
        display.then(sink -> sink.wheel(1));

        assertReplays(record(trace()), this::addSystemsOfTimeModeAndInput);
        assertThat(engine.frames()).isEqualTo(6);
    }

    /** An agent with a private count, which each budget changes too, and a cache that a restore empties. */
    private static final class Counter implements Agent, PrivateState {
        private long count;
        private long cache;

        @Override
        public AgentProfile profile() {
            return AgentProfile.named("counter").withPhases(Phase.SIMULATE);
        }

        @Override
        public List<Strategy> quote(Workload workload) {
            return List.of(Strategy.of("only", 0, 1));
        }

        @Override
        public void apply(Budget budget) {
            count += 1000;
        }

        @Override
        public void join(AgentContext context) {
            context.initSingleton(new Total(7));
            context.addState("count", this);
            context.onRestore(_ -> cache = 0);
            context.schedule().system("counter").writes(Total.class).run((_, block) -> mix(block, ++count * ++cache));
        }

        @Override
        public void write(DataOutput out) throws IOException {
            out.writeLong(count);
        }

        @Override
        public void read(DataInput in) throws IOException {
            count = in.readLong();
        }

        @Override
        public void clear() {
            count = 0;
        }
    }

    @Test
    void anAgentReplaysWithItsPrivateStateAndACacheThatNoSaveHolds() {
        start();
        game.addAgent(new Counter());
        play(9);

        assertReplays(record(trace()), () -> game.addAgent(new Counter()));
    }

    @Test
    void aSingletonThatTheGameTookFromAnAgentStaysAway() {
        start();
        game.addAgent(new Counter());
        play(2);
        engine.world().removeSingleton(Total.class);

        assertReplays(record(trace()), () -> game.addAgent(new Counter()));
    }

    @Test
    void aPluginReplaysWithTheBudgetThatItHadReached() throws IOException {
        drop("meddler.jar", Jar.of("meddler", Agent.class, """
                long mark;
                public AgentProfile profile() { return AgentProfile.named("meddler").withPhases(Phase.SIMULATE).withStrategiesThatChangeTheSimulation(); }
                public List<Strategy> quote(Workload w) { return List.of(Strategy.of("rough", 0.001, 0.1), Strategy.of("fine", 0.002, 1)); }
                public void apply(Budget b) { mark = b.strategy().length(); }
                public void join(AgentContext c) {
                    c.schedule().system("meddle").writes(Total.class).run((f, b) -> {
                        TotalColumn t = b.write(TotalColumn.TYPE);
                        t.value(b.start(), t.value(b.start()) + mark);
                    });
                }""").importing("sample"));
        start();
        await("strategy.changed", 1);

        assertReplays(record(trace()), () -> {});
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theLevelOfAContinuousStrategyReplaysToTheBit(boolean fromTheStart) throws IOException {
        drop("dial.jar", Jar.of("dial", Agent.class, """
                long mark;
                public AgentProfile profile() { return AgentProfile.named("dial").withPhases(Phase.SIMULATE).withStrategiesThatChangeTheSimulation(); }
                public List<Strategy> quote(Workload w) { return List.of(Strategy.range("turn", -0.1, 1 / 3.0, x -> 0.01 + x / 100, x -> 0.5 + x)); }
                public void apply(Budget b) { mark = Double.doubleToLongBits(b.level()); }
                public void join(AgentContext c) {
                    c.schedule().system("turn").writes(Total.class).run((f, b) -> {
                        TotalColumn t = b.write(TotalColumn.TYPE);
                        t.value(b.start(), t.value(b.start()) + mark);
                    });
                }""").importing("sample"));
        engine = (fromTheStart ? builder().record(folder.resolve("whole.trace")) : builder()).start();
        await("level.changed", 1);

        if (fromTheStart) {
            assertReplays(
                    builder(), folder.resolve("whole.trace"), engine.world().stateHash(), () -> {});
        } else {
            assertReplays(record(trace()), () -> {});
        }
    }

    @Test
    void workPostedBeforeTheStartCountsOnceAndThatOfTheSetUpNotAgain() {
        Runnable spawnLater = () -> game.schedule().post(world -> world.spawn(new Total(5)));
        start();
        spawnLater.run();
        play(2);
        spawnLater.run();

        assertReplays(record(trace()), spawnLater);
        assertThat(engine.world().entityCount()).isEqualTo(3);
    }

    @Test
    void aLoadDuringTheTraceIsCarriedToo() throws IOException {
        Path slot = folder.resolve("slot.sav");
        start();
        play(3);
        engine.saveNow(slot);
        play(3);
        start(engine.startTrace(trace()));
        var _ = game.load(slot);
        play(3);
        long hash = engine.world().stateHash();
        Files.delete(slot);

        assertReplays(hash, () -> {});
    }

    @Test
    void eachOfSeveralTracesReplaysTheFirstOfThemBegunWithTheRun() {
        Path first = folder.resolve("first.trace");
        Path third = folder.resolve("third.trace");
        engine = builder().record(first).start();
        play(4);
        var _ = engine.stopTrace();
        long firstHash = engine.world().stateHash();
        long secondHash = record(trace());
        play(3);
        long thirdHash = record(third);

        assertReplays(builder(), first, firstHash, () -> {});
        assertReplays(builder(), trace(), secondHash, () -> {});
        assertReplays(builder(), third, thirdHash, () -> {});
    }

    @Test
    void aTraceReplacesOneOfTheSameNameThatIsStillBeingFinished() {
        start();
        var _ = engine.startTrace(trace());
        play(40);
        var _ = engine.stopTrace();

        assertReplays(record(trace()), () -> {});
        assertThat(engine.frames()).isEqualTo(6);
    }

    @Test
    void theEndOfTheRunFinishesATraceThatHasOnlyJustBegun() throws IOException {
        start();
        play(3);
        var _ = engine.startTrace(trace());
        play(1);

        assertReplays(engine.world().stateHash(), () -> {});
        assertThat(Files.readAllLines(trace()).getLast()).contains("\"end\"");
    }

    @Test
    void aStopFromInsideAFrameEndsTheTraceAfterThatFrame() {
        start();
        start(engine.startTrace(trace()));
        engine.schedule().post(_ -> {
            var _ = engine.stopTrace();
        });
        play(1);
        long hash = engine.world().stateHash();
        play(4);

        assertReplays(hash, () -> {});
    }

    @Test
    void anEngineWithoutAGameReplaysToo() {
        Runnable addSystem =
                () -> engine.schedule().system("mix").writes(Total.class).run((_, block) -> mix(block, 1));
        engine = Engine.builder().simd(false).start();
        addSystem.run();
        engine.world().spawn(new Total(1));
        play(5);

        assertReplays(Engine.builder().simd(false), trace(), record(trace()), addSystem);
    }

    @Test
    void theRecordingOfSuchAReplayReplaysAsWell() {
        Path copy = folder.resolve("copy.trace");
        start();
        addSystemsOfTimeModeAndInput();
        play(5);
        long hash = record(trace());

        assertReplays(builder().record(copy), trace(), hash, this::addSystemsOfTimeModeAndInput);
        assertReplays(builder(), copy, hash, this::addSystemsOfTimeModeAndInput);
    }

    private static void assertFails(CompletableFuture<Path> result, Class<? extends Exception> type, String... words) {
        assertThat(result)
                .failsWithin(WAIT)
                .withThrowableThat()
                .havingCause()
                .isInstanceOf(type)
                .withMessageContainingAll(words);
    }

    @Test
    void aSecondStartIsRefusedAndTheFirstTraceGoesOn() {
        start();
        start(engine.startTrace(trace()));

        assertFails(
                engine.startTrace(folder.resolve("other.trace")),
                IllegalStateException.class,
                "run.trace",
                "Stop that first");
        play(2);
        assertReplays(engine.world().stateHash(), () -> {});
        assertThat(folder.resolve("other.trace")).doesNotExist();
    }

    @Test
    void aStopWithoutATraceIsRefused() {
        start();

        assertFails(engine.stopTrace(), IllegalStateException.class, "No trace is being recorded");
    }

    @Test
    void aTraceThatGetsNoFrameLeavesNoFile() {
        start();
        CompletableFuture<Path> started = engine.startTrace(trace());
        engine.close();

        assertFails(started, IOException.class, "the run ended before its first frame");
        assertFails(engine.startTrace(trace()), IllegalStateException.class, "the run has ended");
        assertThat(trace()).doesNotExist();
    }

    @Test
    void aFileThatCannotBeWrittenIsNamedAndTheNextTraceWorks() throws IOException {
        start();
        CompletableFuture<Path> started =
                engine.startTrace(Files.createFile(folder.resolve("plain")).resolve("a.trace"));
        play(1);

        assertFails(started, IOException.class, "a.trace", "plain is a file, and not a folder");
        assertThat(awaitReason("alert", 1)).contains("No trace was recorded");
        assertReplays(record(trace()), () -> {});
    }

    @Test
    void aWorldThatCannotBeSavedIsNamedAndTheGameGoesOn() {
        start();
        engine.world().addState("broken", new PrivateState() {
            @Override
            public void write(DataOutput out) throws IOException {
                throw new IOException("no words for it");
            }

            @Override
            public void read(DataInput in) {}

            @Override
            public void clear() {}
        });
        CompletableFuture<Path> started = engine.startTrace(trace());
        play(2);

        assertFails(started, IOException.class, "its starting state", "broken", "no words for it");
        assertThat(engine.hasGameFailed()).isFalse();
    }

    @Test
    void aReplayStartsNoTrace() {
        start();
        assertReplays(
                record(trace()),
                () -> assertFails(
                        engine.startTrace(folder.resolve("other.trace")),
                        IllegalStateException.class,
                        "this run is a replay"));
    }

    @Test
    void anotherSeedIsRefused() {
        engine = builder().seed(7).start();
        record(trace());
        engine.close();

        assertThatThrownBy(() -> builder().replay(trace()).start())
                .hasMessageContainingAll("run.trace was recorded with --seed 7", "this run has --seed 1");
    }
}
