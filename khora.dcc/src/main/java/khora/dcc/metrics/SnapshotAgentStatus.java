package khora.dcc.metrics;

import java.util.List;
import java.util.OptionalDouble;
import khora.api.agent.Strategy;
import khora.api.control.AgentStatus;
import khora.dcc.link.ControlSnapshot;

/** Shows an agent of a {@link ControlSnapshot} to heuristics. */
record SnapshotAgentStatus(ControlSnapshot.Agent agent) implements AgentStatus {
    @Override
    public double priority() {
        return agent.priority();
    }

    @Override
    public List<Strategy> quotes() {
        return agent.strategies().stream()
                .map(ControlSnapshot.StrategyCost::quote)
                .toList();
    }

    @Override
    public OptionalDouble measuredMs() {
        return Double.isNaN(agent.measuredMs()) ? OptionalDouble.empty() : OptionalDouble.of(agent.measuredMs());
    }

    @Override
    public double expectedMs(String strategy) {
        return agent.strategies().stream()
                .filter(cost -> cost.quote().name().equals(strategy))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "The agent " + agent.name() + " has no strategy " + strategy + ". It quotes " + quotes() + "."))
                .expectedMs();
    }
}
