package khora.engine.recording;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import khora.api.game.Key;
import khora.api.spi.HostedWorld;
import khora.api.spi.Repack;
import khora.api.spi.ScheduleState;
import khora.dcc.link.FrameTarget;
import khora.dcc.link.GrantedBudget;
import khora.engine.agent.AgentRegistry;
import khora.engine.agent.EngineServices;
import khora.engine.agent.RunningAgent;
import khora.engine.input.InputState;
import khora.engine.plugin.BundleId;
import khora.engine.trace.TraceEntry;
import khora.engine.trace.TraceWriter;
import org.jspecify.annotations.Nullable;

/**
 * Writes a trace. In each frame it compares the engine with what it last wrote, and writes only the differences.
 * Bundles, agents, budgets and the target are immutable values, so most comparisons are by identity. A frame in which
 * only the time and the mouse change allocates nothing. Frame thread.
 */
final class TraceRecorder {
    private final TraceWriter trace;
    private final EngineServices services;
    private final AgentRegistry agents;
    private final InputState input;
    private final ScheduleState schedule;

    /** The agents that have joined since the last frame, in order. The owner adds to it. */
    private final List<RunningAgent> joined;

    private final List<String> skipped = new ArrayList<>();
    private TraceEntry.@Nullable Resume resume;
    private int stepsSinceHash;

    // The state as it was last written.
    private final Map<RunningAgent, GrantedBudget> budgets = new LinkedHashMap<>();
    private List<RunningAgent> running = List.of();
    private List<BundleId> bundles = List.of();
    private @Nullable String requestedMode;
    private @Nullable FrameTarget target;
    private InputState.@Nullable Size size;
    private Map<String, Float> strengths = Map.of();
    private Map<String, List<Key>> bindings = Map.of();

    /** NaN equals no position, so the first frame always writes the mouse. */
    private float mouseX = Float.NaN;

    private float mouseY;
    private float mouseWorldX;
    private float mouseWorldY;

    TraceRecorder(
            TraceWriter trace,
            EngineServices services,
            AgentRegistry agents,
            List<RunningAgent> joined,
            InputState input) {
        this.trace = trace;
        this.services = services;
        this.agents = agents;
        this.joined = joined;
        this.input = input;
        schedule = ((HostedWorld) services.world()).scheduleState();
    }

    /** Writes the bundles, and the running agents as if they joined now with the budgets that they have. */
    void writeRunningAgents(List<BundleId> bundlesWithAgents) {
        running = agents.running();
        writeAgents(bundlesWithAgents);
        for (RunningAgent agent : running) {
            budgets.put(agent, agent.budget());
            trace.write(new TraceEntry.AgentJoined(agent.name(), agent.source(), agent.budget()));
        }
    }

    /** Has an entry written after the first frame's input, which it corrects. */
    void resumeFrom(TraceEntry.Resume entry) {
        resume = entry;
    }

    /** Writes the bundles and agents that have come and gone. */
    void writeAgents(List<BundleId> bundlesWithAgents) {
        if (bundlesWithAgents != bundles && !bundlesWithAgents.equals(bundles)) {
            trace.write(new TraceEntry.BundlesChanged(bundlesWithAgents));
        }
        bundles = bundlesWithAgents;
        if (agents.running() != running || !joined.isEmpty()) {
            writeJoinsAndLeaves();
        }
    }

    /** Writes what has changed between the last frame and the one that is about to run. */
    void beginFrame(List<BundleId> bundlesWithAgents, FrameTarget currentTarget) {
        writeAgents(bundlesWithAgents);
        for (int i = 0; i < running.size(); i++) {
            RunningAgent agent = running.get(i);
            if (budgets.put(agent, agent.budget()) != agent.budget()) {
                trace.write(new TraceEntry.BudgetChanged(agent.name(), agent.budget()));
            }
        }
        if (currentTarget != target) {
            target = currentTarget;
            trace.write(new TraceEntry.TargetChanged(currentTarget));
        }
    }

    private void writeJoinsAndLeaves() {
        List<RunningAgent> now = agents.running();
        running.stream().filter(agent -> !now.contains(agent)).forEach(agent -> {
            budgets.remove(agent);
            trace.write(new TraceEntry.AgentLeft(agent.name()));
        });
        for (RunningAgent agent : joined) {
            TraceEntry join = new TraceEntry.AgentJoined(agent.name(), agent.source(), agent.firstBudget());
            if (now.contains(agent)) {
                budgets.put(agent, agent.firstBudget());
                trace.write(join);
            } else if (agents.isCandidate(agent)) {
                // It gave way to a better one before it ran, but the singletons that it created are still there.
                trace.write(join);
                trace.write(new TraceEntry.AgentLeft(agent.name()));
            }
        }
        joined.clear();
        running = now;
    }

    void repacked(Repack repack) {
        trace.write(new TraceEntry.LayoutChanged(repack));
    }

    /** Writes the request for a mode and the input that the frame ran with, and then the frame itself. */
    void endFrame(long nanos, int steps) {
        if (!Objects.equals(schedule.requestedForThisFrame, requestedMode)) {
            requestedMode = schedule.requestedForThisFrame;
            trace.write(new TraceEntry.ModeRequested(requestedMode));
        }
        skipped.clear();
        for (int i = 0; i < running.size(); i++) {
            if (running.get(i).seat().satOut()) {
                skipped.add(running.get(i).name());
            }
        }
        writeInput();
        if (resume != null) {
            trace.write(resume);
            resume = null;
        }
        writeHashIfDue(steps);
        trace.writeFrame(nanos, steps, skipped);
    }

    private void writeInput() {
        if (input.size() != size) {
            size = input.size();
            trace.write(new TraceEntry.ScreenResized(size));
        }
        for (int i = 0; i < input.eventsOfFrame().size(); i++) {
            trace.write(new TraceEntry.InputReceived(input.eventsOfFrame().get(i)));
        }
        if (input.strengths() != strengths && !input.strengths().equals(strengths)) {
            trace.write(new TraceEntry.StrengthsChanged(input.strengths()));
        }
        strengths = input.strengths();
        if (input.bindings() != bindings && !input.bindings().equals(bindings)) {
            trace.write(new TraceEntry.BindingsChanged(input.bindings()));
        }
        bindings = input.bindings();
        float x = input.latestX(false);
        float y = input.latestY(false);
        float worldX = input.latestX(true);
        float worldY = input.latestY(true);
        if (x != mouseX || y != mouseY || worldX != mouseWorldX || worldY != mouseWorldY) {
            mouseX = x;
            mouseY = y;
            mouseWorldX = worldX;
            mouseWorldY = worldY;
            trace.writeMouse(x, y, worldX, worldY);
        }
    }

    /** Writes something that has just happened, after the joins that came before it. */
    void writeNow(List<BundleId> bundlesWithAgents, TraceEntry entry) {
        writeAgents(bundlesWithAgents);
        trace.write(entry);
    }

    private void writeHashIfDue(int steps) {
        stepsSinceHash += steps;
        if (stepsSinceHash >= services.scheduler().stepsPerSecond()) {
            stepsSinceHash = 0;
            trace.write(new TraceEntry.Hash(services.world().stateHash()));
        }
    }

    /** Ends the trace with the hash of the world. */
    void writeEnd() {
        trace.write(new TraceEntry.End(services.world().stateHash()));
    }
}
