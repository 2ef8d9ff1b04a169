package khora.dcc.negotiation;

import static java.util.Objects.requireNonNullElse;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import khora.api.agent.Strategy;
import khora.api.control.AgentMode;
import khora.api.spi.Decision;
import khora.api.spi.Notice;
import khora.dcc.analysis.CombinedAdvice;
import khora.dcc.guard.GuardedCaller;
import khora.dcc.link.AgentLink;
import khora.dcc.link.AgentModes;
import khora.dcc.link.AgentSchedule;
import khora.dcc.link.Cause;
import khora.dcc.link.ControlSettings;
import khora.dcc.link.ControlSnapshot;
import khora.dcc.link.FrameSample;
import khora.dcc.link.GameHints;
import khora.dcc.link.RememberedCosts;
import khora.dcc.metrics.MetricStore;
import org.jspecify.annotations.Nullable;

/**
 * Decides which strategy each agent runs, and issues the budgets. Only the DCC's thread uses it.
 *
 * <h2>Design</h2>
 *
 * <p>The goal is the highest sum of priority times quality whose work fits in a frame. That is a knapsack problem,
 * which {@link khora.dcc.arbitration.Arbiter} solves. The rest of this package exists because the inputs are noisy:
 * quotes are guesses, frame times jitter, and code is slow until the JIT has compiled it. Solving the problem anew at
 * every tick would make the agents oscillate.
 *
 * <p><b>Measuring.</b> {@link #observe} passes each frame to {@link FrameAccounting}, which splits its time between the
 * agents and the <i>host</i>, meaning all work outside agents. Each has an estimate of its level and of its noise. An
 * agent's other strategies are predicted from their quotes, scaled by what the running one was measured to cost.
 *
 * <p><b>Deciding.</b> Once a tick, {@link #negotiate} asks the agents for new quotes and has {@link FrameBudget} work
 * out how much time the frame may take. A {@link CostTable} then prices every allowed strategy. The first of these
 * cases that applies makes the choice:
 *
 * <ol>
 *   <li>A heuristic forces the cheapest strategies. That also overrides the agents' modes, until what they ask for fits
 *       again.
 *   <li>The game has asked for a {@link CalibrationRun}.
 *   <li>An input of the last choice has changed, such as the set of agents, a mode, a priority or the multiplier.
 *       {@link StrategySelector#selectFromScratch} then chooses without delay.
 *   <li>Otherwise {@link StrategySelector#review} keeps the current strategies unless they no longer fit, or better
 *       ones have fitted for a while.
 * </ol>
 *
 * <p><b>Stability.</b> A downgrade is immediate, because every frame of delay is a missed frame. An upgrade needs a
 * wider margin than staying does, and has to wait. {@link UpgradeBackoff} raises both the margin and the wait each time
 * that an upgrade is taken back. Overruns that the estimates do not explain are left to a {@link PidController}, which
 * lowers the budget.
 *
 * <p><b>Spikes.</b> That is enough where noise is a scatter around a level. On most real machines it is not, and once
 * {@link khora.dcc.cost.Spikes} finds the load spiky, the plan changes in three ways. It rests on the usual cost of the
 * last seconds in place of the present one, so that a fast spell brings no upgrade and a slow one no downgrade. It
 * keeps headroom for the spikes that have recurred. And a switch must gain more, so that the levels of continuous
 * strategies do most of the adjusting.
 *
 * <p><b>Issuing.</b> {@link BudgetIssuer} writes a budget to the agent's {@link AgentLink} with its {@link Cause}, and the frame thread
 * takes it from there between two frames. Time is always passed in and nothing is random, so the simulator can run this
 * same code and get the same decisions every time.
 */
public final class Negotiator implements AutoCloseable {
    /** No choice is made before this many frames have been measured, because the first is often a hitch. */
    private static final int FRAMES_TO_BEGIN = 3;

    /** How long the host alone must exceed a frame before the user is alerted. A brief overload is not reported. */
    private static final double HOST_BOUND_SECONDS = 1;

    /** A heuristic's factor on a priority is followed in steps of this share, so that a drifting one is no new input. */
    private static final double PRIORITY_DEAD_BAND = 0.05;

    private final GuardedCaller<AgentLink, List<Strategy>> quoteCaller;
    private final Consumer<Notice> notices;
    private final MetricStore metrics;
    private final GameHints hints;
    private final FrameAccounting accounting;
    private final FrameBudget frameBudget;
    private final StrategySelector selector;
    private final BudgetIssuer issuer;
    private @Nullable CalibrationRun calibration;

    /** Why the next selection must start from scratch, or null if the current one only needs a review. */
    private @Nullable Cause reselectCause;

    /** True from when a heuristic forces the cheapest strategies until what the agents' modes ask for fits again. */
    private boolean modesOverridden;

    private String overrideReason = "";

    private double hostBoundSince = Double.NaN;
    private boolean hostBound;
    private long frames;

    /** The inputs of one tick: its time, the user's settings, the heuristics' advice and the frame target. */
    public record TickInput(double seconds, ControlSettings settings, CombinedAdvice advice, double targetMs) {
        /** Returns the length of a frame at the game's own rate. */
        double frameMs() {
            return settings.frameNanos() / 1e6;
        }
    }

    public Negotiator(
            int stepsPerSecond,
            MetricStore metrics,
            GameHints hints,
            Map<String, RememberedCosts> remembered,
            GuardedCaller<AgentLink, List<Strategy>> quoteCaller,
            Consumer<Notice> notices) {
        this.quoteCaller = quoteCaller;
        this.notices = notices;
        this.metrics = metrics;
        this.hints = hints;
        accounting = new FrameAccounting(stepsPerSecond, remembered);
        frameBudget = new FrameBudget(accounting);
        selector = new StrategySelector(accounting);
        issuer = new BudgetIssuer(accounting, frameBudget);
    }

    /** Follows the agents that are running. Agents that stay keep their measurements. */
    public void setAgents(AgentSchedule schedule) {
        if (accounting.setAgents(schedule)) {
            reselectCause = new Cause(
                    frames == 0 ? "the first frames have been measured" : "an agent has joined or left", Cause.DCC);
        }
    }

    /** Adds one frame's measurements to the cost estimates. */
    public void observe(FrameSample frame, double seconds, ControlSettings settings) {
        frames += frame.loading ? 0 : 1;
        accounting.addFrame(frame, seconds, settings.frameNanos() / 1e6, calibration != null, metrics);
    }

    /** Collects quotes, chooses strategies and issues budgets. It is called once a tick. */
    public void negotiate(TickInput tick) {
        List<AgentAccount> accounts = accounting.accounts();
        Map<AgentLink, List<Strategy>> answers =
                quoteCaller.ask(accounts.stream().map(account -> account.link).toList(), link -> link.quote(metrics));
        accounts.forEach(
                account -> account.costs.setQuotes(answers.getOrDefault(account.link, account.costs.quotes())));
        updateModesAndPriorities(tick);
        accounting.tick(tick.seconds(), tick.frameMs());
        selector.tick(tick.seconds());
        if (frameBudget.update(tick.seconds(), metrics.entityCount(), tick.advice(), hints)) {
            reselectCause = new Cause(
                    String.format(Locale.ROOT, "the multiplier is now %.2f", frameBudget.multiplier()), Cause.DCC);
        }
        tick.advice().whyNegotiate().ifPresent(cause -> reselectCause = cause);
        CostTable table = table(tick, false);
        if (!decide(table, tick)) {
            issuer.refresh(table, tick);
        }
        accounting.expectGranted();
        accounting.updateRemembered();
        checkHostBound(tick);
        Map<String, String> granted = new TreeMap<>();
        accounts.forEach(account -> granted.put(account.name(), account.granted.strategy()));
        metrics.setDecisions(Collections.unmodifiableMap(granted), frameBudget.multiplier());
    }

    /** Reads each agent's mode, bounds and priority from the settings, the hints and the advice. A change forces a new selection. */
    private void updateModesAndPriorities(TickInput tick) {
        ControlSettings settings = tick.settings();
        Map<String, Double> regional = hints.priorities();
        for (AgentAccount account : accounting.accounts()) {
            AgentMode mode = settings.modes().getOrDefault(account.name(), hints.modeOf(account.name()));
            double priority = regional.getOrDefault(
                    account.name(),
                    settings.priorities()
                            .getOrDefault(account.name(), account.link.profile().priority()));
            if (!mode.equals(account.mode)) {
                AgentModes.problem(
                                mode,
                                account.costs.quotes().stream()
                                        .map(Strategy::name)
                                        .toList())
                        .ifPresent(problem ->
                                notices.accept(Notice.of(Notice.Type.ALERT, account.name(), "its mode " + problem)));
            }
            if (account.priority > 0 && (priority != account.ownPriority || !mode.equals(account.mode))) {
                reselectCause = new Cause(
                        "the " + (mode.equals(account.mode) ? "priority" : "mode") + " of " + account.name()
                                + " has changed",
                        Cause.DCC);
                modesOverridden &= mode.equals(account.mode);
            }
            account.mode = mode;
            account.ownPriority = priority;
            followAdvice(account, tick.advice());
            account.priority = priority * account.priorityFactor;
        }
    }

    private void followAdvice(AgentAccount account, CombinedAdvice advice) {
        double factor = advice.priorityFactor(account.name());
        if (Math.abs(factor / account.priorityFactor - 1) > (factor == 1 ? 0 : PRIORITY_DEAD_BAND)) {
            account.priorityFactor = factor;
            reselectCause = advice.whyScaled(account.name())
                    .orElse(new Cause("the priority of " + account.name() + " is its own again", Cause.DCC));
        }
        List<Strategy> quotes = account.costs.quotes();
        List<Strategy> within = advice.bound(account.name(), quotes, quotes);
        List<String> excluded = quotes.stream()
                .filter(quote -> !within.contains(quote))
                .map(Strategy::name)
                .toList();
        if (!excluded.equals(account.outOfBounds)) {
            account.outOfBounds = excluded;
            reselectCause = advice.whyBound(account.name())
                    .orElse(new Cause("no heuristic bounds " + account.name() + " any more", Cause.DCC));
        }
    }

    private CostTable table(TickInput tick, boolean overridden) {
        return new CostTable(
                accounting,
                frameBudget.limits(tick.settings()),
                tick.frameMs(),
                Math.max(accounting.planned(accounting.host), frameBudget.announcedHostMs()),
                accounting.accounts().stream()
                        .map(account -> account.allowed(overridden, tick.advice()))
                        .toList());
    }

    /** Chooses the strategies for this tick, and returns whether new budgets were issued. */
    private boolean decide(CostTable table, TickInput tick) {
        Optional<Cause> forced = tick.advice().whyCheapest();
        if (forced.isPresent()) {
            modesOverridden = true;
            overrideReason = forced.get().source() + " forced the cheapest strategies, since "
                    + forced.get().reason();
            reselectCause = new Cause(
                    forced.get().source() + " no longer asks for the cheapest",
                    forced.get().source());
            List<Strategy> cheapest =
                    accounting.accounts().stream().map(AgentAccount::cheapest).toList();
            return impose(table, cheapest, forced.get(), Decision.Limit.HEURISTIC, tick);
        }
        if (hints.isCalibrating()) {
            return calibrate(table, tick);
        }
        if (accounting.accounts().isEmpty()) {
            return false;
        }
        if (modesOverridden && table.best(CostTable.SafetyMargin.DEFAULT).isPresent()) {
            modesOverridden = false;
            reselectCause =
                    requireNonNullElse(reselectCause, new Cause("what the modes ask for fits again", Cause.DCC));
        }
        return select(modesOverridden ? table(tick, true) : table, tick);
    }

    /** Has the selector choose, and leaves it to the PID if the strategies stay. */
    private boolean select(CostTable table, TickInput tick) {
        Optional<List<Strategy>> current = table.current();
        if (current.isPresent()
                && (frames < FRAMES_TO_BEGIN
                        || hints.isLoading()
                        || (accounting.isSettling(tick.seconds()) && table.isLowestQuality(current.get())))) {
            return false;
        }
        Cause newInput = requireNonNullElse(reselectCause, new Cause("a strategy is no longer on offer", Cause.DCC));
        Optional<StrategySelector.Selection> selection = reselectCause == null && current.isPresent()
                ? selector.review(table, current.get())
                : Optional.of(selector.selectFromScratch(table));
        reselectCause = null;
        if (selection.isPresent() && issue(table, selection.get(), newInput, tick)) {
            return true;
        }
        frameBudget.updatePid(
                tick.seconds(),
                tick.settings(),
                table.grantedFrameMs(),
                selector.isRetrying() || table.grantedFrameMs() <= table.cheapestFrameMs());
        return false;
    }

    private boolean calibrate(CostTable table, TickInput tick) {
        calibration = requireNonNullElse(calibration, new CalibrationRun(accounting.accounts()));
        Optional<List<Strategy>> choice = calibration.next(accounting.accounts(), tick.seconds());
        if (choice.isPresent()) {
            Cause cause = new Cause("the game asked for a calibration run", Cause.DCC);
            return impose(table, choice.get(), cause, Decision.Limit.CALIBRATION, tick);
        }
        calibration = null;
        hints.endCalibration();
        reselectCause = new Cause("the calibration run is over", Cause.DCC);
        return decide(table, tick);
    }

    /** Issues a choice that was not the arbiter's. */
    private boolean impose(CostTable table, List<Strategy> choice, Cause cause, Decision.Limit limit, TickInput tick) {
        Explanation explanation = new Explanation(accounting, table, tick.advice(), choice, limit);
        return issuer.issue(
                table, choice, agent -> new Cause(cause.reason(), cause.source(), explanation.decision(agent)), tick);
    }

    /** Issues a selection. Its causes credit the heuristic that limits the budget most, if there is one. */
    private boolean issue(CostTable table, StrategySelector.Selection selection, Cause newInput, TickInput tick) {
        Explanation explanation = new Explanation(accounting, table, tick.advice(), selection.choice(), null);
        boolean isNewInput = selection.occasion() == StrategySelector.Occasion.NEW_INPUT;
        Optional<Cause> limiter = tick.advice().whyLimited();
        String source = limiter.map(Cause::source).orElse(isNewInput ? newInput.source() : Cause.DCC);
        String figures = String.format(
                        Locale.ROOT,
                        ": the budget is %.1f ms, of which %.1f go to the host",
                        table.budget().millis(),
                        table.hostMs())
                + limiter.map(cause -> ", since " + cause.reason()).orElse("")
                + (frameBudget.isTrimmed() ? ", after overruns that the costs do not explain" : "")
                + (frameBudget.isForecasting() ? ", with more load coming" : "");
        return issuer.issue(
                table,
                selection.choice(),
                agent -> new Cause(
                        (isNewInput ? newInput.reason() : explanation.reason(agent, selection.occasion())) + figures,
                        source,
                        explanation.decision(agent)),
                tick);
    }

    private void checkHostBound(TickInput tick) {
        boolean over = accounting.host.millis() > tick.frameMs();
        hostBoundSince = !over ? Double.NaN : Double.isNaN(hostBoundSince) ? tick.seconds() : hostBoundSince;
        boolean before = hostBound;
        hostBound = tick.seconds() - hostBoundSince >= HOST_BOUND_SECONDS;
        if (hostBound && !before) {
            notices.accept(Notice.of(
                    Notice.Type.ALERT,
                    Cause.DCC,
                    String.format(
                            Locale.ROOT,
                            "the work outside agents takes %.1f ms, which is more than a frame: the agents cannot help",
                            accounting.host.millis())));
        }
    }

    public List<ControlSnapshot.Agent> snapshot() {
        return accounting.accounts().stream().map(AgentAccount::snapshot).toList();
    }

    /** Returns why agents may run what their modes do not allow, or nothing if they may not. */
    public String whyModesAreOverridden() {
        if (calibration != null) {
            return "the game asked for a calibration run";
        }
        return modesOverridden ? overrideReason + "; the mode holds again once it fits" : "";
    }

    public ControlSnapshot.Host hostSnapshot(ControlSettings settings) {
        return frameBudget.hostSnapshot(settings.frameNanos() / 1e6);
    }

    public double multiplier() {
        return frameBudget.multiplier();
    }

    /** Returns whether the work outside agents has by itself exceeded a frame for a second or more. */
    public boolean isHostBound() {
        return hostBound;
    }

    @Override
    public void close() {
        quoteCaller.close();
    }

    /** Any thread. */
    public void setStepsPerSecond(int rate) {
        accounting.stepsPerSecond = rate;
    }
}
