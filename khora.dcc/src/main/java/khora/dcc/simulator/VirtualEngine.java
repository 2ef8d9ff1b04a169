package khora.dcc.simulator;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.stream.Stream;
import khora.api.control.Metric;
import khora.api.settings.Settings;
import khora.api.spi.Extension;
import khora.api.spi.Notice;
import khora.dcc.ControlCore;
import khora.dcc.link.AgentLink;
import khora.dcc.link.AgentSchedule;
import khora.dcc.link.ControlSettings;
import khora.dcc.link.FrameSample;
import khora.dcc.link.FrameTarget;
import khora.dcc.link.GrantedBudget;

/** Simulates the frame thread on a virtual clock, and ticks the DCC at the times at which its own thread would. */
final class VirtualEngine implements AutoCloseable {
    /**
     * This timeout is in real time. It is long so that only a heuristic that hangs reaches it, never a slow machine.
     */
    private static final Duration CALL_TIMEOUT = Duration.ofSeconds(10);

    private final Scenario scenario;
    private final ControlCore core;
    private final Random noise;
    private final Oracle oracle;
    private final long tickNanos;
    private final List<AgentLink> links = new ArrayList<>();
    private final List<GrantedBudget> grants = new ArrayList<>();
    private final Queue<ScriptedEvent> events;
    private final Queue<Simulator.TimedAction> actions;
    private final Map<Metric, Double> readings = new HashMap<>();
    private final List<Outcome.Frame> frames = new ArrayList<>();
    private final List<Outcome.Event> outcomeEvents = new ArrayList<>();
    private Map<String, String> strategies;
    private FrameTarget target;
    private long now;
    private long nextTick;

    VirtualEngine(Simulator settings) {
        scenario = settings.scenario;
        noise = new Random(scenario.seed);
        oracle = new Oracle(scenario);
        tickNanos = Math.round(1e9 / settings.ticksPerSecond);
        events = new ArrayDeque<>(Stream.concat(scenario.events.stream(), settings.readings.stream())
                .sorted(Comparator.comparingDouble(ScriptedEvent::seconds))
                .toList());
        actions = new ArrayDeque<>(settings.actions.stream()
                .sorted(Comparator.comparingDouble(Simulator.TimedAction::seconds))
                .toList());
        double any = Double.POSITIVE_INFINITY;
        core = new ControlCore(
                new ControlSettings(
                        scenario.fps,
                        settings.multiplierFloor,
                        any,
                        any,
                        Map.copyOf(settings.modes),
                        Map.copyOf(settings.priorities)),
                1,
                CALL_TIMEOUT,
                notice -> addEvent(notice.type(), notice.subject(), notice.reason()),
                (heuristic, reason) -> addEvent(Notice.Type.PLUGIN_QUARANTINED, heuristic.source(), reason));
        core.setHeuristics(settings.heuristics);
        for (ScriptedAgent agent : scenario.agents) {
            String name = agent.profile().name();
            core.hints().setMode(name, agent.mode());
            links.add(new AgentLink(
                    new Extension<>(name, 0, agent, Settings.DEFAULTS),
                    agent.profile(),
                    _ -> agent.strategies(),
                    agent.strategies(),
                    core.modeOf(name)));
            grants.add(links.getLast().firstGrant());
        }
        core.setAgents(AgentSchedule.inSequence(links));
        strategies = strategies();
        target = core.target();
    }

    Outcome play() {
        while (seconds() < scenario.seconds) {
            double hitchMs = applyDueEvents();
            tickUntil(now);
            applyDecisions();
            runFrame(hitchMs);
        }
        return new Outcome(frames, outcomeEvents, seconds(), core.remarks());
    }

    private double seconds() {
        return now / 1e9;
    }

    /** Applies the events and actions that are due, and returns the total time of the hitches among them. */
    private double applyDueEvents() {
        double hitchMs = 0;
        while (!events.isEmpty() && events.element().seconds() <= seconds()) {
            hitchMs += events.element().hitchMs();
            readings.putAll(events.remove().readings());
            core.setReadings(readings);
        }
        while (!actions.isEmpty() && actions.element().seconds() <= seconds()) {
            actions.remove().action().accept(core.hints());
        }
        return hitchMs;
    }

    private void tickUntil(long nanos) {
        for (; nextTick <= nanos && nextTick / 1e9 <= scenario.seconds; nextTick += tickNanos) {
            core.tick(nextTick / 1e9);
        }
    }

    private void applyDecisions() {
        for (int i = 0; i < links.size(); i++) {
            GrantedBudget grant = links.get(i).takeGrant();
            if (grant != null && !grants.set(i, grant).strategy().equals(grant.strategy())) {
                addEvent(
                        Notice.Type.STRATEGY_CHANGED,
                        links.get(i).profile().name(),
                        grant.cause().reason());
                strategies = strategies();
            }
        }
        if (core.target() != target) {
            target = core.target();
            addEvent(
                    Notice.Type.TARGET_CHANGED,
                    target.cause().source(),
                    target.cause().reason());
        }
    }

    private Map<String, String> strategies() {
        Map<String, String> names = new LinkedHashMap<>();
        for (int i = 0; i < links.size(); i++) {
            names.put(links.get(i).profile().name(), grants.get(i).strategy());
        }
        return Collections.unmodifiableMap(names);
    }

    private void runFrame(double hitchMs) {
        double[] millis = new double[links.size()];
        double work = scenario.hostMs.at(seconds()) + hitchMs;
        double quality = 0;
        for (int i = 0; i < millis.length; i++) {
            ScriptedAgent agent = scenario.agents.get(i);
            millis[i] = agent.trueMs(grants.get(i).quote(), seconds())
                    * (1 + scenario.noise * (2 * noise.nextDouble() - 1));
            work += millis[i];
            quality += agent.profile().priority() * grants.get(i).quote().quality();
        }
        frames.add(new Outcome.Frame(
                seconds(), target.millis(), work, core.multiplier(), strategies, quality, oracle.quality(seconds())));
        long workNanos = Math.round(Math.min(work, Scenario.MAX_SECONDS * 1e3) * 1e6);
        tickUntil(now + workNanos - 1);
        sendSample(work, millis);
        now += Math.max(workNanos, target.nanos());
    }

    private void sendSample(double work, double[] millis) {
        FrameSample sample = core.telemetry().claim();
        if (sample != null) {
            sample.workMs = work;
            sample.targetMs = target.millis();
            sample.entities = (int) scenario.entities.at(seconds());
            sample.loading = core.hints().isLoading();
            for (int i = 0; i < millis.length; i++) {
                sample.add(links.get(i), grants.get(i), millis[i], 0);
            }
            core.telemetry().send(sample);
        }
    }

    private void addEvent(Notice.Type type, String subject, String reason) {
        outcomeEvents.add(new Outcome.Event(seconds(), type.toString(), subject, reason));
    }

    @Override
    public void close() {
        core.close();
    }
}
