package khora.dcc.capture;

import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import khora.api.agent.AgentProfile;
import khora.api.agent.Strategy;

/**
 * A real run, ready to be written as a scenario.
 *
 * @param stepsPerSecond 0 if each frame ran one step, however late it was
 * @param agents every agent that ever joined, in the order in which they run
 * @param frames opens a new stream from the first frame at each call; the caller closes it
 */
public record CapturedRun(int stepsPerSecond, int workers, List<Agent> agents, Supplier<Stream<CapturedFrame>> frames) {
    /**
     * What holds for an agent throughout the run.
     *
     * @param strategies the latest quote of each strategy that it has offered
     * @param overlaps the agents that can run at the same time
     */
    public record Agent(AgentProfile profile, List<Strategy> strategies, Set<String> overlaps) {
        public String name() {
            return profile.name();
        }
    }
}
