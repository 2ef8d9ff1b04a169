package khora.dcc.negotiation;

import static java.util.stream.Collectors.toMap;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import khora.api.agent.Strategy;
import khora.dcc.arbitration.Makespan;
import khora.dcc.cost.AgentCosts;
import khora.dcc.cost.CostModel;
import khora.dcc.cost.Spikes;
import khora.dcc.cost.TimeEstimator;
import khora.dcc.link.AgentLink;
import khora.dcc.link.AgentSchedule;
import khora.dcc.link.FrameSample;
import khora.dcc.link.RememberedCosts;
import khora.dcc.metrics.MetricStore;
import khora.dcc.metrics.RingBuffer;

/**
 * Keeps an account for each running agent, and splits each frame's time between the agents and the host. The host is
 * all work outside agents, which no budget can change.
 */
final class FrameAccounting {
    /** The weight of a frame in {@link AgentAccount#amortisedShare}. */
    private static final double SHARE_SMOOTHING = 0.05;
    /**
     * The heuristics are shown no load for this long after the first frame, while the JIT compiles the game's systems.
     */
    private static final double START_UP_SECONDS = 1;

    /** For how many frames an agent that joins a running game may be slow without causing others to downgrade. */
    private static final int WARM_UP_FRAMES = 5;

    /** A frame that was shown late counts as at least this load: a narrow miss that the costs do not explain. */
    private static final double LATE_LOAD = 1.05;

    /** The engine is still settling if it missed a frame within this time, in its first {@link #MAX_SETTLING_SECONDS}. */
    private static final double SETTLED_AFTER_SECONDS = 0.3;

    private static final double MAX_SETTLING_SECONDS = 2;

    private static final int FRAMES_KEPT = 180;

    /** Frames count as overrunning if {@link #OVERRUNS} of this many latest ones took longer than a frame. */
    private static final int OVERRUN_FRAMES = 8;

    private static final int OVERRUNS = 2;

    final TimeEstimator host = new TimeEstimator();
    final CostModel hostModel = new CostModel();

    final Spikes spikes = new Spikes();

    /** The work of each frame since the strategies last changed, normalised to a frame at the game's own rate. */
    final RingBuffer workMs = new RingBuffer(FRAMES_KEPT);

    /** The game may set it while it is set up. */
    volatile int stepsPerSecond;

    private final Map<String, RememberedCosts> remembered;
    private final Map<AgentLink, Integer> positions = new HashMap<>();
    private List<AgentAccount> accounts = List.of();
    private AgentSchedule schedule = AgentSchedule.inSequence(List.of());
    private Makespan makespan = Makespan.inSequence(0);
    private double stepMs;
    private double firstFrameAt = Double.NaN;
    private double lastMissAt = Double.NEGATIVE_INFINITY;

    /** The usual work with the granted strategies, and with the cheapest, as of the last tick. */
    private double usualMs;

    private double cheapestMs;
    private boolean overrunning;
    private boolean wasSteady;

    FrameAccounting(int stepsPerSecond, Map<String, RememberedCosts> remembered) {
        this.remembered = remembered;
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
                .map(link -> known.containsKey(link) ? known.get(link) : open(link))
                .toList();
        makespan = new Makespan(next.mayOverlap(), next.workers());
        positions.clear();
        next.agents().forEach(link -> positions.put(link, positions.size()));
        return !known.keySet().equals(positions.keySet());
    }

    private AgentAccount open(AgentLink link) {
        AgentAccount account = new AgentAccount(link, host.isKnown() ? WARM_UP_FRAMES : 0);
        Optional.ofNullable(remembered.get(account.name())).ifPresent(account.costs::remember);
        return account;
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
        lastMissAt = frame.workMs > frame.targetMs ? seconds : lastMissAt;
        if (hasColdNewAgent(frame) || (frame.loading && !calibrating)) {
            return;
        }
        double steps = Math.ceil(stepsPerSecond * baseMs / 1e3 - 1e-3);
        double[] millis = new double[accounts.size()];
        double departedMs = 0;
        int switches = 0;
        boolean steady = true;
        for (FrameSample.AgentTime time : frame.agentTimes()) {
            Integer position = positions.get(time.agent);
            if (position == null) {
                departedMs += time.millis;
                continue;
            }
            AgentAccount account = accounts.get(position);
            account.stepMs = frame.steps > 0 ? time.stepMs / frame.steps : account.stepMs;
            millis[position] = time.millis - time.stepMs + steps * account.stepMs;
            switches += account.costs.follow(time.strategy, time.level) ? 1 : 0;
            steady &= time.strategy.equals(account.granted.strategy()) && time.level == account.granted.level();
        }
        stepMs = frame.steps > 0 ? frame.stepMs / frame.steps : stepMs;
        double work = frame.workMs - frame.stepMs + steps * stepMs - departedMs;
        double hostMs = Math.max(0, work - makespan.of(millis));
        // An agent's apply runs outside its systems, so it shows as a slow frame of the host.
        double applyMs = switches == 0 ? 0 : Math.max(0, hostMs - host.millis() * (1 + host.spread())) / switches;
        double coldMs = addAgentTimes(frame, millis, applyMs, baseMs);
        if (!frame.loading) {
            host.add(hostMs, baseMs);
        }
        if (!calibrating && seconds - firstFrameAt >= START_UP_SECONDS) {
            double load = Math.max(0, frame.workMs - coldMs) / frame.targetMs;
            metrics.addLoad(frame.late && coldMs == 0 ? Math.max(load, LATE_LOAD) : load, steady && wasSteady);
            if (steady) {
                addSpike(seconds, work - coldMs - usualMs, baseMs);
            }
        }
        wasSteady = true;
        if (!calibrating && steady) {
            workMs.add(frame.late ? Math.max(work, LATE_LOAD * baseMs) : work);
        }
    }

    /** Adds the agents' normalised times to their costs, and returns the sum of what is blamed on cold code. */
    private double addAgentTimes(FrameSample frame, double[] millis, double applyMs, double baseMs) {
        double coldMs = 0;
        for (FrameSample.AgentTime time : frame.agentTimes()) {
            Integer position = positions.get(time.agent);
            if (position != null) {
                AgentAccount account = accounts.get(position);
                account.amortises |= time.amortisedMs > 0;
                // A strategy is priced by its whole work, also when its amortised systems were cut short.
                double whole = millis[position] + time.amortisedMs * (1 / time.shareDone - 1);
                double amortised = whole > 0 ? Math.min(1, time.amortisedMs / time.shareDone / whole) : 0;
                account.amortisedShare += SHARE_SMOOTHING * (amortised - account.amortisedShare);
                coldMs += Math.min(millis[position], account.costs.add(whole, applyMs, baseMs));
            }
        }
        return coldMs;
    }

    /** Leaves out what a switch has caused, and a stall that the cheapest strategies would not have survived either. */
    private void addSpike(double seconds, double excessMs, double baseMs) {
        if (cheapestMs + excessMs <= baseMs && accounts.stream().noneMatch(account -> account.costs.isSettling())) {
            spikes.add(seconds, excessMs, usualMs);
        }
    }

    /** Judges the frames that have been added. It is called once a tick, before strategies are chosen. */
    void tick(double seconds, double baseMs) {
        overrunning = IntStream.range(0, Math.min(OVERRUN_FRAMES, workMs.size()))
                        .filter(age -> workMs.get(age) > baseMs)
                        .count()
                >= OVERRUNS;
        spikes.tick(seconds, usualMs, noiseMs(), baseMs);
    }

    /** Notes what the granted strategies should cost. It is called once a tick, after they have been chosen. */
    void expectGranted() {
        usualMs = usualFrameMs(account -> account.granted.quote());
        cheapestMs = usualFrameMs(AgentAccount::cheapest);
    }

    private double usualFrameMs(Function<AgentAccount, Strategy> choice) {
        return usual(host)
                + makespan.of(accounts.stream()
                        .mapToDouble(account -> account.costs
                                .predict(usual(account.costs.estimate()), false)
                                .applyAsDouble(account.requoted(choice.apply(account))))
                        .toArray());
    }

    /** Notes that new budgets have been issued, so that the frames so far no longer say how the frame fits. */
    void budgetsChanged() {
        workMs.clear();
        wasSteady = false;
    }

    private double usual(TimeEstimator time) {
        return spikes.isSpiky() ? time.usual() : time.millis();
    }

    /**
     * Returns the time to plan with. Under a spiky load that is the usual one, because the headroom covers a short spell
     * of slow frames, unless they are in fact being missed.
     */
    double planned(TimeEstimator time) {
        return overrunning ? Math.max(usual(time), time.millis()) : usual(time);
    }

    /** Returns whether the engine has only just started and is still missing frames, so that its costs cannot be measured yet. */
    boolean isSettling(double seconds) {
        return seconds - firstFrameAt < MAX_SETTLING_SECONDS
                && seconds - lastMissAt < SETTLED_AFTER_SECONDS
                && !accounts.stream().allMatch(account -> account.costs.isTrusted());
    }

    /** Returns whether several of the latest frames, all on the granted strategies, took longer than a frame. */
    boolean isOverrunning() {
        return overrunning;
    }

    /** Returns the sum of the host's and the agents' noise. */
    double noiseMs() {
        return host.millis() * host.spread()
                + accounts.stream()
                        .map(account -> account.costs.estimate())
                        .mapToDouble(cost -> cost.millis() * cost.spread())
                        .sum();
    }

    /** Updates what is remembered of each agent for another run. */
    void updateRemembered() {
        accounts.forEach(
                account -> account.costs.toRemember().ifPresent(costs -> remembered.put(account.name(), costs)));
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
