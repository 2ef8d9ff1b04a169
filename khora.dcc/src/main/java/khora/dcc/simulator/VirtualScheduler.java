package khora.dcc.simulator;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import khora.dcc.capture.CaptureFormat;
import khora.dcc.capture.CaptureTable;
import khora.dcc.capture.Column;
import khora.dcc.link.FrameTarget;

/**
 * Works out what a simulated frame costs. The host's work comes first, and then each agent's, in the scenario's order.
 */
final class VirtualScheduler {
    private static final long SECOND_NANOS = 1_000_000_000;

    /** As in the engine, a late frame runs at most this many times the fixed steps of one that is on time. */
    private static final int CATCH_UP_FACTOR = 5;

    /**
     * What a frame did.
     *
     * @param late whether the display showed it late, although its work fitted
     * @param agents in the scenario's order
     */
    record Result(double workMs, double stepMs, int steps, boolean late, List<VirtualAgent.Work> agents) {}

    private final Scenario scenario;
    private final List<VirtualAgent> agents;
    private final Random noise;

    /** The fraction of a step that is due, in nanoseconds times the step rate. */
    private long accumulated;

    VirtualScheduler(Scenario scenario, List<VirtualAgent> agents) {
        this.scenario = scenario;
        this.agents = agents;
        noise = new Random(scenario.seed);
    }

    /** Returns the number of fixed steps that some elapsed time has made due. */
    int stepsDue(long elapsedNanos, FrameTarget target) {
        int rate = scenario.stepsPerSecond;
        if (rate == 0) {
            return 0;
        }
        long most = (long) CATCH_UP_FACTOR * CaptureFormat.usualSteps(rate, 1e3 / target.millis());
        accumulated += Math.min(elapsedNanos, Math.ceilDiv(most * SECOND_NANOS, rate)) * rate;
        int steps = (int) Math.min(most, accumulated / SECOND_NANOS);
        accumulated %= SECOND_NANOS;
        return steps;
    }

    Result run(Moment moment, int steps, double targetMs, double slowdown, double hitchMs) {
        double stepFactor = scenario.stepsPerSecond == 0
                ? 1
                : (double) steps / CaptureFormat.usualSteps(scenario.stepsPerSecond, scenario.fps(moment));
        double hostPaid = 1 + scenario.hostStepShare * (stepFactor - 1);
        double hostMs = scenario.hostMs(moment) * hostPaid * slowdown + scenario.capture.host.stallMs(moment);
        double hostStepMs = hostPaid > 0 ? Math.max(0, hostMs) * scenario.hostStepShare * stepFactor / hostPaid : 0;
        hostMs += hitchMs + agents.stream().mapToDouble(VirtualAgent::applyMs).sum() * slowdown;

        List<VirtualAgent.Work> done = new ArrayList<>();
        double[] millis = new double[agents.size()];
        double inSequenceMs = hostMs;
        for (int i = 0; i < millis.length; i++) {
            // Every agent draws in every frame, so that one agent's noise does not depend on what another does.
            double factor = (1 + scenario.noise * (2 * noise.nextDouble() - 1)) * slowdown;
            double leftMs = targetMs - hostMs - (needsDeadline(agents.get(i)) ? inSeriesWith(i, 0, i, millis) : 0);
            done.add(agents.get(i).run(new VirtualAgent.Turn(moment, factor, stepFactor, leftMs, targetMs)));
            millis[i] = done.getLast().millis();
            inSequenceMs += millis[i];
        }
        double agentsMs = scenario.makespan.of(millis);
        for (int i = 0; i < millis.length; i++) {
            if (done.get(i).amortisedMs() > 0) {
                agents.get(i).rest.add(inSeriesWith(i, i + 1, millis.length, millis));
            }
        }
        // A captured host's time is negative where the real agents overlapped it, which a cheaper agent cannot gain
        // from.
        double workMs = Math.max(agentsMs / scenario.workers, scenario.workers == 1 ? inSequenceMs : hostMs + agentsMs);
        double stepMs = hostStepMs
                + scenario.makespan.of(
                        done.stream().mapToDouble(VirtualAgent.Work::stepMs).toArray());
        double shownMs = workMs + scenario.gpuShare.at(moment.seconds()) * agentsMs;
        boolean late = isLate(moment, targetMs) || (workMs <= targetMs && shownMs > targetMs);
        return new Result(workMs, Math.min(workMs, stepMs), steps, late, done);
    }

    /** A frame that is given longer than the real one is taken to be shown in time. */
    private boolean isLate(Moment moment, double targetMs) {
        CaptureTable table = scenario.capture.table;
        return !moment.repeated()
                && table.number(Column.Kind.LATE.ofFrame(), moment.row()) > 0
                && targetMs <= 1.01 * table.number(Column.Kind.TARGET_MS.ofFrame(), moment.row(), targetMs);
    }

    private static boolean needsDeadline(VirtualAgent agent) {
        return agent.script.profile().mayBeOptional() || agent.strategy().amortisedShare() > 0;
    }

    /** Returns how long those of a range of agents take together that cannot run beside a given one. */
    private double inSeriesWith(int agent, int from, int to, double[] millis) {
        double[] others = new double[millis.length];
        for (int i = from; i < to; i++) {
            others[i] = scenario.workers > 1 && agents.get(agent).script.overlaps(agents.get(i).script) ? 0 : millis[i];
        }
        return scenario.makespan.of(others);
    }
}
