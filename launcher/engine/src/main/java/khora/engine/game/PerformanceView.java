package khora.engine.game;

import java.util.List;
import khora.api.game.Performance;
import khora.dcc.link.FrameTarget;
import khora.engine.agent.AgentRegistry;
import khora.engine.agent.RunningAgent;
import khora.engine.frame.FrameListener;
import khora.engine.frame.FrameStats;

/** The figures that a game's HUD reads. They are updated just before systems run, so any system can read them. */
public final class PerformanceView implements Performance, FrameListener {
    private final AgentRegistry registry;
    private List<RunningAgent> running = List.of();
    private List<String> names = List.of();
    private long lastWorkNanos;
    private double workMs;
    private double targetMs;

    public PerformanceView(AgentRegistry registry) {
        this.registry = registry;
    }

    @Override
    public void beforeSystems(FrameStats frame, FrameTarget target) {
        workMs = lastWorkNanos / 1e6;
        targetMs = target.millis();
        if (registry.running() != running) {
            running = registry.running();
            names = running.stream().map(RunningAgent::name).sorted().toList();
        }
    }

    @Override
    public void frameEnded(FrameStats frame) {
        lastWorkNanos = frame.workNanos;
    }

    @Override
    public double workMs() {
        return workMs;
    }

    @Override
    public double targetMs() {
        return targetMs;
    }

    @Override
    public List<String> agents() {
        return names;
    }

    @Override
    public String strategyOf(String agent) {
        for (int i = 0; i < running.size(); i++) {
            if (running.get(i).name().equals(agent)) {
                return running.get(i).budget().strategy();
            }
        }
        return "";
    }
}
