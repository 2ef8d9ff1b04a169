package khora.dcc.capture;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;

/** Measures, frame by frame, what a scenario states about the host and about each agent. */
final class RunCosts {
    /** For this long, the JIT is busy with the whole engine, so a strategy's first frames say nothing of its cost. */
    private static final double START_UP_SECONDS = 1;

    private final int stepsPerSecond;
    private final Map<String, MeasuredAgent> agents = new HashMap<>();
    private double seconds;
    private double hostStepMs;
    private double hostOtherMs;
    private double firstFps = Double.NaN;

    RunCosts(CapturedRun run) {
        stepsPerSecond = run.stepsPerSecond();
        run.agents().forEach(agent -> agents.put(agent.name(), new MeasuredAgent(agent)));
    }

    void add(CapturedFrame frame) {
        firstFps = Double.isNaN(firstFps) ? frame.fps() : firstFps;
        double inSteps = frame.stepMs();
        double outsideSteps = frame.workMs() - frame.stepMs();
        int switches = 0;
        for (Map.Entry<String, CapturedFrame.AgentTime> entry : frame.agents().entrySet()) {
            CapturedFrame.AgentTime time = entry.getValue();
            inSteps -= time.stepMs();
            outsideSteps -= time.millis() - time.stepMs();
            switches += agent(entry.getKey()).isSwitch(time) ? 1 : 0;
        }
        double stepFactor = frame.steps() == 0
                ? Double.NaN
                : (double) CaptureFormat.usualSteps(stepsPerSecond, frame.fps()) / frame.steps();
        if (frame.steps() > 0 && !frame.loading()) {
            // A hitch is cut to the target, or one of them would decide the share.
            hostStepMs += Math.clamp(inSteps * stepFactor, 0, frame.targetMs());
            hostOtherMs += Math.clamp(outsideSteps, 0, frame.targetMs());
        }
        MeasuredAgent.Surroundings around = new MeasuredAgent.Surroundings(
                stepFactor, outsideSteps, switches, frame.loading(), seconds < START_UP_SECONDS);
        seconds += frame.seconds();
        agents.forEach((name, agent) -> agent.add(frame.agents().get(name), around));
    }

    void finish() {
        agents.values().forEach(MeasuredAgent::finish);
    }

    MeasuredAgent agent(String name) {
        return requireNonNull(agents.get(name));
    }

    double firstFps() {
        return Double.isNaN(firstFps) ? 60 : Math.clamp(firstFps, 1, CaptureFormat.MAX_FPS);
    }

    /** Returns the share of the host's time that is spent in fixed steps, in a frame that is on time. */
    double hostStepShare() {
        return hostStepMs > 0 ? hostStepMs / (hostStepMs + hostOtherMs) : 0;
    }
}
