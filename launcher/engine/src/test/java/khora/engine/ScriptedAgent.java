package khora.engine;

import java.util.List;
import java.util.function.Consumer;
import khora.api.agent.Agent;
import khora.api.agent.AgentContext;
import khora.api.agent.AgentProfile;
import khora.api.agent.Budget;
import khora.api.agent.Strategy;
import khora.api.agent.Workload;
import khora.api.settings.Setting;

/** An agent for a test's game, which does what it is told as it joins and leaves. */
record ScriptedAgent(Consumer<AgentContext> onJoin, Runnable onLeave, List<Setting<?>> settings) implements Agent {
    ScriptedAgent(Consumer<AgentContext> onJoin, Runnable onLeave) {
        this(onJoin, onLeave, List.of());
    }

    @Override
    public AgentProfile profile() {
        return AgentProfile.named("scripted");
    }

    @Override
    public void join(AgentContext context) {
        onJoin.accept(context);
    }

    @Override
    public List<Strategy> quote(Workload workload) {
        return List.of(Strategy.of("only", 0, 1));
    }

    @Override
    public void apply(Budget budget) {}

    @Override
    public void leave() {
        onLeave.run();
    }
}
