package khora.dcc.simulator;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Supplier;
import khora.api.agent.Importance;
import khora.api.agent.Strategy;
import khora.api.control.AgentMode;
import khora.api.settings.Settings;
import khora.api.spi.Extension;
import khora.api.spi.Notice;
import khora.dcc.capture.Activity;
import khora.dcc.capture.Column.Kind;
import khora.dcc.link.AgentLink;
import khora.dcc.link.GrantedBudget;
import org.jspecify.annotations.Nullable;

/** One agent in a simulated run: its budget, how warm its code is, and what each frame costs it. */
final class VirtualAgent {
    /**
     * What an agent meets in a frame.
     *
     * @param factor the noise and the hardware's slowdown
     * @param stepFactor the frame's fixed steps over those of a frame that is on time
     * @param leftMs the time until the frame's deadline when the agent begins
     */
    record Turn(Moment moment, double factor, double stepFactor, double leftMs, double targetMs) {}

    /** What it did in a frame. */
    record Work(Activity activity, double millis, double stepMs, double amortisedMs, double shareDone) {
        static Work none(Activity activity) {
            return new Work(activity, 0, 0, 0, 1);
        }
    }

    final ScriptedAgent script;
    final RestOfFrame rest = new RestOfFrame();
    private final CapturedLoad capture;
    private final CostSeries series;
    private final int[] framesRun;
    private @Nullable AgentLink link;
    private @Nullable GrantedBudget grant;
    private int strategy;
    private boolean switched;

    /** The DCC asks for them on another thread. */
    private volatile List<Strategy> quotes;

    VirtualAgent(Scenario scenario, int index) {
        script = scenario.agents.get(index);
        capture = scenario.capture;
        series = capture.agent(index);
        framesRun = new int[script.strategies().size()];
        quotes = capture.quotes(script, 0);
    }

    String name() {
        return script.name();
    }

    boolean isPresent() {
        return link != null;
    }

    AgentLink link() {
        return requireNonNull(link);
    }

    GrantedBudget grant() {
        return requireNonNull(grant);
    }

    List<Strategy> quotes() {
        return quotes;
    }

    ScriptedStrategy strategy() {
        return script.strategies().get(strategy);
    }

    /**
     * Takes up the quotes and the workload of a captured frame, joins or leaves as it says, and returns whether it did.
     *
     * @param mode gives the mode to join in
     */
    boolean follow(int row, Supplier<AgentMode> mode) {
        if (!capture.isEmpty()) {
            quotes = capture.quotes(script, row);
        }
        boolean changes = isPresent() == (capture.table.activity(name(), row) == Activity.ABSENT);
        if (changes && isPresent()) {
            link = null;
            grant = null;
        } else if (changes) {
            join(row, mode.get());
        }
        double size = capture.table.number(Kind.SIZE.of(name()), row);
        if (link != null && !Double.isNaN(size)) {
            link.reportSize((int) size);
        }
        return changes;
    }

    /**
     * A capture may have begun in the middle of a run, so the agent starts where the real one was, unless it is in
     * another mode.
     */
    private void join(int row, AgentMode mode) {
        boolean asCaptured = !capture.isEmpty()
                && !(mode instanceof AgentMode.Stable)
                && mode.equals(capture.table.mode(name(), row, script.mode()));
        link = new AgentLink(
                new Extension<>(name(), 0, script, Settings.DEFAULTS),
                script.profile(),
                _ -> quotes,
                quotes,
                mode,
                asCaptured
                        ? script.strategies().get(capture.strategy(script, row)).name()
                        : null);
        grant = link.firstGrant();
        strategy = script.indexOf(grant.strategy());
    }

    /** Applies the budget that has arrived, if any, and returns the notice of a change. */
    @Nullable
    Notice applyBudget() {
        GrantedBudget next = link == null ? null : link.takeGrant();
        switched = next != null && !next.strategy().equals(grant().strategy());
        if (next == null) {
            return null;
        }
        Notice change = next.noticeOfChange(name(), grant());
        grant = next;
        strategy = script.indexOf(next.strategy());
        return change;
    }

    /** Returns what applying this frame's budget has cost the host. */
    double applyMs() {
        return switched ? strategy().applyMs() : 0;
    }

    /** Returns what a strategy's whole work costs in a frame that is on time, without stalls and scripted noise. */
    double trueMs(int index, double level, Moment moment) {
        // A strategy that cost next to nothing shows no jitter that another would have, so the host's stands in.
        double jitter = series.isInformative(moment) || index == capture.strategy(script, moment.row())
                ? series.jitter(moment)
                : capture.host.jitter(moment);
        return capture.steadyMs(script, index, level, moment.row())
                * script.bias()
                * script.load().at(moment.seconds())
                * series.load(moment)
                * jitter;
    }

    Work run(Turn turn) {
        Activity activity = activity(turn);
        if (activity != Activity.RAN) {
            return Work.none(activity);
        }
        ScriptedStrategy running = strategy();
        double wholeMs = trueMs(strategy, grant().level(), turn.moment()) * turn.factor();
        double extraMs = running.extraMs(framesRun[strategy]++, switched) * turn.factor();
        double stallMs = series.stallMs(turn.moment());
        double shareDone = running.amortisedShare() > 0 ? shareDone(turn, wholeMs, extraMs, stallMs) : 1;
        double paid = running.sharePaid(turn.stepFactor(), shareDone);
        double millis = Math.max(0, wholeMs * paid + extraMs + stallMs);
        double perShare = paid > 0 ? millis / paid : 0;
        return new Work(
                activity,
                millis,
                perShare * running.stepShare() * turn.stepFactor(),
                perShare * running.amortisedShare() * shareDone,
                shareDone);
    }

    /** Where the real run's lateness explains why an agent did not run, the simulated run's own lateness decides. */
    private Activity activity(Turn turn) {
        int row = turn.moment().row();
        Activity real = capture.table.activity(name(), row);
        if (!isPresent()) {
            return Activity.ABSENT;
        }
        boolean wasLate =
                capture.table.number(Kind.WORK_MS.ofFrame(), row) > capture.table.number(Kind.TARGET_MS.ofFrame(), row);
        if ((real == Activity.SKIPPED && !(wasLate && script.profile().mayBeOptional()))
                || (grant().importance() == Importance.OPTIONAL && turn.leftMs() < 0)) {
            return Activity.SKIPPED;
        }
        boolean hadNoStep = capture.table.number(Kind.STEPS.ofFrame(), row) == 0;
        return real == Activity.IDLE && !(hadNoStep && turn.stepFactor() > 0) ? Activity.IDLE : Activity.RAN;
    }

    /**
     * A stall cannot be foreseen. It falls in the last block that the real frame did, and costs the blocks after it.
     */
    private double shareDone(Turn turn, double wholeMs, double extraMs, double stallMs) {
        double blockMs = wholeMs * strategy().amortisedShare() / script.blocks();
        double usedMs = wholeMs * strategy().sharePaid(turn.stepFactor(), 0) + extraMs;
        double stalledBlock = Math.ceil(script.blocks()
                * capture.table.number(Kind.SHARE_DONE.of(name()), turn.moment().row()));
        double unstalled = blocksAfter(usedMs, blockMs, turn);
        return Math.min(unstalled, Math.max(stalledBlock, blocksAfter(usedMs + stallMs, blockMs, turn)))
                / script.blocks();
    }

    /**
     * A block begins while some of the budget is left, and if it ends in time for the rest of the frame. The first
     * always does.
     */
    private double blocksAfter(double usedMs, double blockMs, Turn turn) {
        double each = Math.max(1e-9, blockMs);
        double inBudget = Math.ceil((grant().millis() - usedMs) / each - 1e-9);
        double inTime = Math.floor((turn.leftMs() - usedMs - rest.reserveMs(turn.targetMs())) / each + 1e-9);
        return Math.clamp(Math.min(inBudget, inTime), 1, script.blocks());
    }
}
