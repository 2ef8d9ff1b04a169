package khora.dcc.simulator;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.IntStream;
import khora.api.control.AgentMode;
import khora.api.ecs.Registration;
import khora.api.spi.Notice;
import khora.dcc.ControlCore;
import khora.dcc.capture.Activity;
import khora.dcc.capture.CaptureFormat;
import khora.dcc.capture.CaptureTable;
import khora.dcc.capture.Column.Kind;
import khora.dcc.link.AgentSchedule;
import khora.dcc.link.ControlSettings;
import khora.dcc.link.FrameSample;
import khora.dcc.link.FrameTarget;
import org.jspecify.annotations.Nullable;

/** Simulates the frame thread on a virtual clock, and ticks the DCC at the times at which its own thread would. */
final class VirtualEngine implements AutoCloseable {
    /**
     * This timeout is in real time. It is long so that only a heuristic that hangs reaches it, never a slow machine.
     */
    private static final Duration CALL_TIMEOUT = Duration.ofSeconds(10);

    private final Simulator simulator;
    private final Scenario scenario;
    private final CaptureTable captured;
    private final ControlCore core;
    private final List<VirtualAgent> agents;
    private final VirtualHardware hardware;
    private final VirtualScheduler scheduler;
    private final Oracle oracle;
    private final long tickNanos;
    private final Queue<Simulator.TimedAction> actions;
    private final RunLog log;

    /**
     * The mode that the scenario last gave each agent. It is set only when it changes, so that a game's own call
     * stands.
     */
    private final Map<String, AgentMode> scriptedModes = new HashMap<>();

    private Moment moment = new Moment(0, 0, false);
    private @Nullable Registration loadingScreen;
    private FrameTarget target;
    private long now;
    private long nextTick;
    private long lastWorkNanos;

    VirtualEngine(Simulator simulator) {
        this.simulator = simulator;
        scenario = simulator.scenario;
        captured = scenario.capture.table;
        agents = IntStream.range(0, scenario.agents.size())
                .mapToObj(i -> new VirtualAgent(scenario, i))
                .toList();
        hardware = new VirtualHardware(scenario, simulator.readings);
        scheduler = new VirtualScheduler(scenario, agents);
        oracle = new Oracle(scenario, agents);
        log = new RunLog(agents);
        tickNanos = Math.round(1e9 / simulator.ticksPerSecond);
        actions = new ArrayDeque<>(simulator.actions.stream()
                .sorted(Comparator.comparingDouble(Simulator.TimedAction::seconds))
                .toList());
        core = new ControlCore(
                settings(),
                Math.max(1, scenario.stepsPerSecond),
                CALL_TIMEOUT,
                this::addEvent,
                (heuristic, reason) -> addEvent(Notice.of(Notice.Type.PLUGIN_QUARANTINED, heuristic.source(), reason)));
        core.setHeuristics(simulator.heuristics);
        target = core.target();
        followScenario();
    }

    Outcome play() {
        for (int lastRow = -1; seconds() < scenario.seconds; lastRow = moment.row()) {
            // Looking half a frame ahead keeps a run that is in step with the real one from slipping by rounding.
            int row = scenario.capture.rowAt(seconds() + 0.5 / scenario.fps(moment));
            moment = new Moment(seconds(), row, row == lastRow);
            if (row != lastRow) {
                followScenario();
            }
            double hitchMs = hardware.advanceTo(moment);
            core.setReadings(hardware.readings());
            while (!actions.isEmpty() && actions.element().seconds() <= seconds()) {
                actions.remove().action().accept(core.hints());
            }
            tickUntil(now);
            applyDecisions();
            runFrame(hitchMs);
        }
        return log.outcome(seconds(), core.remarks());
    }

    private double seconds() {
        return now / 1e9;
    }

    private ControlSettings settings() {
        Map<String, Double> priorities = new HashMap<>(simulator.priorities);
        for (VirtualAgent agent : agents) {
            double priority = captured.number(Kind.PRIORITY.of(agent.name()), moment.row());
            if (!Double.isNaN(priority)) {
                priorities.putIfAbsent(agent.name(), priority);
            }
        }
        double any = Double.POSITIVE_INFINITY;
        return new ControlSettings(
                scenario.fps(moment),
                simulator.multiplierFloor,
                any,
                any,
                Map.copyOf(simulator.modes),
                Map.copyOf(priorities));
    }

    /**
     * Does what the real game and its user did up to this moment: settings, modes, loading screens, and which agents
     * run.
     */
    private void followScenario() {
        core.setSettings(settings());
        boolean joinedOrLeft = false;
        for (VirtualAgent agent : agents) {
            AgentMode mode = captured.mode(agent.name(), moment.row(), agent.script.mode());
            if (!mode.equals(scriptedModes.put(agent.name(), mode))) {
                core.hints().setMode(agent.name(), mode);
            }
            joinedOrLeft |= agent.follow(moment.row(), () -> core.modeOf(agent.name()));
        }
        if (joinedOrLeft) {
            List<VirtualAgent> present =
                    agents.stream().filter(VirtualAgent::isPresent).toList();
            core.setAgents(new AgentSchedule(
                    present.stream().map(VirtualAgent::link).toList(),
                    Scenario.overlaps(
                            present.stream().map(agent -> agent.script).toList()),
                    scenario.workers));
        }
        boolean loading = captured.number(Kind.LOADING.ofFrame(), moment.row()) > 0;
        if (loading && loadingScreen == null) {
            loadingScreen = core.hints().showLoadingScreen();
        } else if (!loading && loadingScreen != null) {
            loadingScreen.close();
            loadingScreen = null;
        }
    }

    private void tickUntil(long nanos) {
        for (; nextTick <= nanos && nextTick / 1e9 <= scenario.seconds; nextTick += tickNanos) {
            core.tick(nextTick / 1e9);
        }
    }

    private void applyDecisions() {
        for (VirtualAgent agent : agents) {
            Notice change = agent.applyBudget();
            if (change != null) {
                addEvent(change);
            }
        }
        if (core.target() != target) {
            target = core.target();
            addEvent(Notice.of(
                    Notice.Type.TARGET_CHANGED,
                    target.cause().source(),
                    target.cause().reason()));
        }
    }

    private void runFrame(double hitchMs) {
        int steps = scheduler.stepsDue(Math.max(lastWorkNanos, target.nanos()), target);
        double slowdown = hardware.slowdown();
        VirtualScheduler.Result frame = scheduler.run(moment, steps, target.millis(), slowdown, hitchMs);
        log.addFrame(
                seconds(),
                target.millis(),
                core.multiplier(),
                frame,
                oracle.quality(moment, slowdown),
                hardware.readings());
        lastWorkNanos = Math.round(Math.min(frame.workMs(), CaptureFormat.MAX_SECONDS * 1e3) * 1e6);
        tickUntil(now + lastWorkNanos - 1);
        sendSample(frame);
        long frameNanos = Math.max(lastWorkNanos, target.nanos());
        hardware.heat(frame.workMs(), frameNanos / 1e6);
        now += frameNanos;
    }

    private void sendSample(VirtualScheduler.Result frame) {
        FrameSample sample = core.telemetry().claim();
        if (sample == null) {
            return;
        }
        sample.workMs = frame.workMs();
        sample.targetMs = target.millis();
        sample.late = frame.late();
        sample.steps = frame.steps();
        sample.stepMs = frame.steps() > 0 ? frame.stepMs() : 0;
        sample.entities = scenario.entities(moment);
        sample.mode = captured.gameMode(moment.row());
        sample.loading = core.hints().isLoading();
        for (int i = 0; i < agents.size(); i++) {
            VirtualAgent.Work work = frame.agents().get(i);
            if (work.activity() == Activity.RAN) {
                FrameSample.AgentTime time = sample.add(
                        agents.get(i).link(),
                        agents.get(i).grant(),
                        work.millis(),
                        frame.steps() > 0 ? work.stepMs() : 0);
                time.amortisedMs = work.amortisedMs();
                time.shareDone = work.shareDone();
            }
        }
        core.telemetry().send(sample);
    }

    private void addEvent(Notice notice) {
        log.addEvent(seconds(), notice);
    }

    @Override
    public void close() {
        core.close();
    }
}
