package khora.engine.loop;

import java.util.OptionalLong;
import khora.dcc.ControlCore;
import khora.dcc.link.FrameSample;
import khora.dcc.link.FrameTarget;
import khora.engine.agent.AgentRegistry;
import khora.engine.frame.FrameStats;
import khora.engine.history.TimeTravel;
import khora.engine.input.Injections;
import khora.engine.input.InputCollector;
import khora.scheduler.Scheduler;

/**
 * Frames as they happen: the caller's time, the user's input and the DCC's decisions. It sends each frame's
 * measurements back to the DCC. The DCC hands budgets straight to each agent's link, so they do not pass through here.
 */
public final class LiveFrameSource implements FrameSource {
    private final InputCollector input;
    private final ControlCore control;
    private final AgentRegistry agents;
    private final Scheduler scheduler;
    private final Injections injections;
    private final TimeTravel travel;

    public LiveFrameSource(
            InputCollector input,
            ControlCore control,
            AgentRegistry agents,
            Scheduler scheduler,
            Injections injections,
            TimeTravel travel) {
        this.injections = injections;
        this.travel = travel;
        this.input = input;
        this.control = control;
        this.agents = agents;
        this.scheduler = scheduler;
    }

    @Override
    public long beginFrame(long requestedNanos) {
        OptionalLong kept = travel.beginFrame();
        if (kept.isPresent()) {
            return kept.getAsLong();
        }
        injections.sendWaiting();
        input.publish();
        input.state().beginFrame();
        return requestedNanos;
    }

    @Override
    public FrameTarget target() {
        return control.target();
    }

    @Override
    public void endFrame(FrameStats frame) {
        FrameSample sample = control.telemetry().claim();
        if (sample == null) {
            // The DCC has fallen behind. The frame never waits for it, so this sample is dropped.
            return;
        }
        sample.workMs = frame.workNanos / 1e6;
        sample.targetMs = frame.targetNanos / 1e6;
        sample.steps = frame.steps;
        sample.stepMs = frame.stepNanos / 1e6;
        sample.entities = frame.entities;
        sample.mode = scheduler.mode();
        sample.loading = frame.loading;
        sample.late = frame.late;
        agents.addMeasurements(sample);
        control.telemetry().send(sample);
    }

    @Override
    public boolean isExhausted() {
        return false;
    }

    @Override
    public boolean hasDiverged() {
        return false;
    }
}
