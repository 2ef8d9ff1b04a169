package khora.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.locks.LockSupport;
import khora.api.agent.Agent;
import khora.api.agent.AgentContext;
import khora.api.agent.AgentProfile;
import khora.api.agent.Budget;
import khora.api.agent.Strategy;
import khora.api.agent.Workload;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A load that only the PID controller answers, in a real engine and in real time. */
class UnexplainedOverrunsTest extends EngineFixture {
    /** At its best it leaves the game a long job in every sixth frame. That looks like a stall of the machine. */
    private static final class Streamer implements Agent {
        private volatile boolean high;

        @Override
        public AgentProfile profile() {
            return AgentProfile.named("streamer");
        }

        @Override
        public void join(AgentContext context) {
            context.schedule().system("stream").runOnce((_, _) -> pause(high ? 6 : 1));
        }

        @Override
        public List<Strategy> quote(Workload workload) {
            return List.of(Strategy.of("low", 1, 0.3), Strategy.of("high", 6, 1));
        }

        @Override
        public void apply(Budget budget) {
            high = budget.strategy().equals("high");
        }
    }

    private static void pause(int millis) {
        for (long end = System.nanoTime() + millis * 1_000_000L; System.nanoTime() - end < 0; ) {
            LockSupport.parkNanos(end - System.nanoTime());
        }
    }

    @Test
    @Tag("slow")
    void thePidLowersTheBudgetUntilTheAgentThatCausesThemStepsDown() {
        Streamer streamer = new Streamer();
        start();
        game.addAgent(streamer);
        game.schedule().system("upload").every(6).runOnce((_, _) -> pause(streamer.high ? 25 : 0));

        playUntil(() -> events("strategy.changed").stream()
                .anyMatch(event -> event.get("to").asString().equals("low")
                        && event.get("reason").asString().contains("overruns that the costs do not explain")));

        assertThat(report().at("/strategies/streamer").asString()).isEqualTo("low");
    }
}
