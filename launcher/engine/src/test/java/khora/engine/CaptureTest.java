package khora.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import khora.api.agent.Agent;
import khora.api.agent.AgentContext;
import khora.api.agent.AgentProfile;
import khora.api.agent.Budget;
import khora.api.agent.Strategy;
import khora.api.agent.Workload;
import khora.api.game.Game;
import khora.api.game.GameContext;
import khora.dcc.simulator.Outcome;
import khora.dcc.simulator.Scenario;
import khora.dcc.simulator.Simulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Captures of a real engine, whose agent really takes its time. */
class CaptureTest {
    @TempDir
    Path folder;

    private long sleepNanos;

    private final class Sleeper implements Agent {
        @Override
        public AgentProfile profile() {
            return AgentProfile.named("=sleeper").withPriority(2);
        }

        @Override
        public void join(AgentContext context) {
            context.schedule().system("sleep").runOnce((_, _) -> LockSupport.parkNanos(sleepNanos));
        }

        @Override
        public List<Strategy> quote(Workload workload) {
            return List.of(Strategy.of("low", 0.1, 0.25), Strategy.of("high", 1, 0.75));
        }

        @Override
        public void apply(Budget budget) {}

        @Override
        public void leave() {}
    }

    private EngineBuilder builder() {
        return Engine.builder()
                .game(new Game() {
                    @Override
                    public void setUp(GameContext context) {
                        context.addAgent(new Sleeper());
                    }

                    @Override
                    public void populate(GameContext context) {}
                })
                .simd(false)
                .workers(1)
                .set("agents.\"=sleeper\".mode={ manual = \"high\" }")
                .capture(folder.resolve("run.toml"))
                .csv(folder.resolve("run.csv"));
    }

    private JsonNode playWithTwoLongFrames() {
        try (Engine engine = builder().start()) {
            for (int frame = 0; frame < 100; frame++) {
                sleepNanos = frame % 40 == 39 ? 30_000_000 : 1_000_000;
                engine.step();
            }
            return JsonMapper.shared().readTree(engine.report());
        }
    }

    private List<String[]> csv() throws IOException {
        return Files.readAllLines(folder.resolve("run.csv")).stream()
                .map(row -> row.split(",", -1))
                .toList();
    }

    @Test
    void aCaptureSimulatedGivesTheFramesAndTheQualityOfItsRun() throws IOException {
        JsonNode report = playWithTwoLongFrames();

        Outcome outcome =
                Simulator.of(Scenario.read(folder.resolve("run.toml"))).run();

        assertThat(outcome.frames())
                .zipSatisfy(
                        csv().subList(1, 101),
                        (simulated, real) ->
                                assertThat(simulated.workMs()).isCloseTo(Double.parseDouble(real[3]), within(0.011)));
        assertThat(outcome.frames().get(39).isMissed()).isTrue();
        assertThat(outcome.meanQuality())
                .isEqualTo(1.5)
                .isEqualTo(report.get("segments").get(0).get("meanQuality").asDouble());
    }

    @Test
    void aCaptureStartsAndStopsWhileTheEngineRuns() {
        Path later = folder.resolve("later.toml");
        try (Engine engine = builder().start()) {
            engine.step();
            assertThat(engine.startCapture(later)).isCompletedExceptionally();
            assertThat(engine.stopCapture().join()).isEqualTo(folder.resolve("run.toml"));

            CompletableFuture<Path> started = engine.startCapture(later);
            while (!started.isDone()) {
                engine.step();
            }
            sleepNanos = 30_000_000;
            engine.step();
            engine.step();
            Outcome outcome =
                    Simulator.of(Scenario.read(engine.stopCapture().join())).run();

            assertThat(outcome.frames().stream().filter(frame -> frame.workMs() >= 29))
                    .hasSizeGreaterThanOrEqualTo(2);
            assertThat(outcome.meanQuality()).isEqualTo(1.5);
        }
    }

    @Test
    void theCsvHasEachAgentsTime() throws IOException {
        playWithTwoLongFrames();

        assertThat(csv().getFirst()).endsWith("'=sleeper", "ms:=sleeper");
        assertThat(Double.parseDouble(csv().get(40)[6])).isBetween(29.0, Double.parseDouble(csv().get(40)[3]));
    }

    @Test
    void aFrameAllocatesNothingForTheCaptureOrTheCsv() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        try (Engine engine = builder().start()) {
            // The first rounds grow buffers, and the JIT may allocate in any.
            for (int round = 0; round < 10; round++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int i = 0; i < 100; i++) {
                    engine.step();
                }
                least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
            }
        }

        assertThat(least).isZero();
    }

    @Test
    void aCaptureThatCannotBeWrittenFailsTheClose() throws IOException {
        Engine engine = builder()
                .capture(Files.createFile(folder.resolve("file")).resolve("run.toml"))
                .start();
        engine.step();

        assertThatThrownBy(engine::close)
                .isInstanceOf(EngineException.class)
                .hasMessageContaining("run.toml was not written");
    }
}
