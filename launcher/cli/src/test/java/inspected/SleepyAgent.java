package inspected;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import khora.api.agent.Agent;
import khora.api.agent.AgentContext;
import khora.api.agent.AgentProfile;
import khora.api.agent.Budget;
import khora.api.agent.Importance;
import khora.api.agent.Strategy;
import khora.api.agent.Workload;

/** An agent whose better strategy never fits a frame. */
final class SleepyAgent implements Agent {
    private static final Duration NAP = Duration.ofMillis(60);

    private volatile boolean sleeps;

    @Override
    public AgentProfile profile() {
        return AgentProfile.named("sleepy").withImportance(Importance.CRITICAL);
    }

    @Override
    public void join(AgentContext context) {
        context.schedule().system("nap").runOnce((_, _) -> {
            if (sleeps) {
                LockSupport.parkNanos(NAP.toNanos());
            }
        });
    }

    @Override
    public List<Strategy> quote(Workload workload) {
        return List.of(Strategy.of("awake", 0, 0), Strategy.of("asleep", (double) NAP.toMillis(), 1));
    }

    @Override
    public void apply(Budget budget) {
        sleeps = budget.strategy().equals("asleep");
    }
}
