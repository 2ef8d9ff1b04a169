package khora.dcc.negotiation;

import static java.util.stream.Collectors.toMap;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import khora.dcc.arbitration.Makespan;
import khora.dcc.cost.AgentCosts;
import khora.dcc.cost.CostModel;
import khora.dcc.cost.TimeEstimator;
import khora.dcc.link.AgentLink;
import khora.dcc.link.AgentSchedule;
import khora.dcc.link.FrameSample;
import khora.dcc.metrics.MetricStore;
import khora.dcc.metrics.RingBuffer;

/**
 * Keeps an account for each running agent, and splits each frame's time between the agents and the host. The host is
 * all work outside agents, which no budget can change.
 */
final class FrameAccounting {
    /**
     * The heuristics are shown no load for this long after the first frame, while the JIT compiles the game's systems.
     */
    private static final double START_UP_SECONDS = 1;

    /** For how many frames an agent that joins a running game may be slow without causing others to downgrade. */
    private static final int WARM_UP_FRAMES = 5;

    /** A frame that was shown late counts as at least this load: a narrow miss that the costs do not explain. */
    private static final double LATE_LOAD = 1.05;

    private static final int FRAMES_KEPT = 180;

    final TimeEstimator host = new TimeEstimator();
    final CostModel hostModel = new CostModel();

    /** The work of each frame since the strategies last changed, normalised to a frame at the game's own rate. */
    final RingBuffer workMs = new RingBuffer(FRAMES_KEPT);

    private final int stepsPerSecond;
    private final Map<AgentLink, Integer> positions = new HashMap<>();
    private List<AgentAccount> accounts = List.of();
    private AgentSchedule schedule = AgentSchedule.inSequence(List.of());
    private Makespan makespan = Makespan.inSequence(0);
    private double stepMs;
    private double firstFrameAt = Double.NaN;

    FrameAccounting(int stepsPerSecond) {
        this.stepsPerSecond = stepsPerSecond;
    }

    /** Follows the scheduler's agents, and returns whether any has joined or left. */
    boolean setAgents(AgentSchedule next) {
        if (next == schedule) {
            return false;
        }
        Map<AgentLink, AgentAccount> known =
                accounts.stream().collect(toMap(account -> account.link, account -> account));
        schedule = next;
        accounts = next.agents().stream()
                .map(link -> known.containsKey(link)
                        ? known.get(link)
                        : new AgentAccount(link, host.isKnown() ? WARM_UP_FRAMES : 0))
                .toList();
        makespan = new Makespan(next.mayOverlap(), next.workers());
        positions.clear();
        next.agents().forEach(link -> positions.put(link, positions.size()));
        return !known.keySet().equals(positions.keySet());
    }

    List<AgentAccount> accounts() {
        return accounts;
    }

    Makespan makespan() {
        return makespan;
    }

    /**
     * Adds a frame to the estimates. A long frame holds more fixed steps than usual and a short one may hold none, so
     * every time is first normalised to the number of steps in a frame at the game's own rate.
     */
    void addFrame(FrameSample frame, double seconds, double baseMs, boolean calibrating, MetricStore metrics) {
        firstFrameAt = Double.isNaN(firstFrameAt) ? seconds : firstFrameAt;
        if (hasColdNewAgent(frame) || (frame.loading && !calibrating)) {
            return;
        }
        double steps = Math.ceil(stepsPerSecond * baseMs / 1e3 - 1e-3);
        double[] millis = new double[accounts.size()];
        double coldMs = 0;
        double departedMs = 0;
        boolean steady = true;
        for (FrameSample.AgentTime agentTime : frame.agentTimes()) {
            Integer position = positions.get(agentTime.agent);
            if (position == null) {
                departedMs += agentTime.millis;
                continue;
            }
            AgentAccount account = accounts.get(position);
            account.stepMs = frame.steps > 0 ? agentTime.stepMs / frame.steps : account.stepMs;
            millis[position] = agentTime.millis - agentTime.stepMs + steps * account.stepMs;
            coldMs += account.costs.add(agentTime.strategy, millis[position], baseMs);
            steady &= agentTime.strategy.equals(account.granted.strategy());
        }
        stepMs = frame.steps > 0 ? frame.stepMs / frame.steps : stepMs;
        double work = frame.workMs - frame.stepMs + steps * stepMs - departedMs;
        if (!frame.loading) {
            host.add(Math.max(0, work - makespan.of(millis)), baseMs);
        }
        if (!calibrating && seconds - firstFrameAt >= START_UP_SECONDS) {
            double load = Math.max(0, frame.workMs - coldMs) / frame.targetMs;
            metrics.addLoad(frame.late && coldMs == 0 ? Math.max(load, LATE_LOAD) : load, steady);
        }
        if (!calibrating && steady) {
            workMs.add(frame.late ? Math.max(work, LATE_LOAD * baseMs) : work);
        }
    }

    /** Counts down each new agent's warm-up frames, and returns whether one of them ran far over its quote. */
    private boolean hasColdNewAgent(FrameSample frame) {
        boolean cold = false;
        for (FrameSample.AgentTime agentTime : frame.agentTimes()) {
            Integer position = positions.get(agentTime.agent);
            AgentAccount account = position == null ? null : accounts.get(position);
            if (account != null && account.warmUpFrames > 0) {
                account.warmUpFrames--;
                cold |= agentTime.millis
                        > AgentCosts.COLD_EXCESS * account.granted.quote().millis();
            }
        }
        return cold;
    }

    /** Returns how many times the estimates of the host and the agents have jumped to a new level, in total. */
    long shifts() {
        return host.shifts()
                + accounts.stream()
                        .mapToLong(account -> account.costs.estimate().shifts())
                        .sum();
    }
}
