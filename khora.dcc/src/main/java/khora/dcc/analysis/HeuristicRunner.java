package khora.dcc.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import khora.api.control.Advice;
import khora.api.control.AgentStatus;
import khora.api.control.Heuristic;
import khora.api.spi.Extension;
import khora.api.spi.Notice;
import khora.dcc.guard.GuardedCaller;
import khora.dcc.guard.QuarantineListener;
import khora.dcc.link.ControlSnapshot;
import khora.dcc.metrics.MetricStore;

/** Asks each heuristic for its advice once a tick. Only the DCC's thread uses it. */
public final class HeuristicRunner implements AutoCloseable {
    private final GuardedCaller<Extension<Heuristic>, Advice> caller;
    private final Consumer<Notice> notices;
    private final AdviceNameCheck nameCheck;
    private Map<Extension<Heuristic>, Advice> previous = Map.of();

    /** The heuristics that were in shadow at the last tick, each with what it said. */
    private Map<Extension<Heuristic>, ShadowedAdvice> shadowed = Map.of();

    public HeuristicRunner(GuardedCaller.Rules rules, Consumer<Notice> notices, QuarantineListener quarantineListener) {
        this.caller = new GuardedCaller<>(rules, heuristic -> heuristic, notices, quarantineListener);
        this.notices = notices;
        nameCheck = new AdviceNameCheck(notices);
    }

    /**
     * Returns the combined advice of the heuristics that are not in {@link Shadow}. An alert or a request to negotiate
     * counts only at the tick at which it begins to be obeyed.
     */
    public CombinedAdvice run(List<Extension<Heuristic>> heuristics, MetricStore metrics) {
        Map<Extension<Heuristic>, Advice> answers =
                caller.ask(heuristics, heuristic -> heuristic.service().advise(metrics.seenWith(heuristic.settings())));
        List<CombinedAdvice.Entry> entries = new ArrayList<>();
        Map<Extension<Heuristic>, ShadowedAdvice> nowShadowed = new HashMap<>();
        answers.forEach((heuristic, advice) -> {
            if (Shadow.covers(heuristic)) {
                ShadowedAdvice said = ShadowedAdvice.of(advice);
                said.reportChange(shadowed.getOrDefault(heuristic, ShadowedAdvice.NONE), heuristic.source(), notices);
                nowShadowed.put(heuristic, said);
                return;
            }
            Advice before =
                    shadowed.containsKey(heuristic) ? Advice.NONE : previous.getOrDefault(heuristic, Advice.NONE);
            if (advice.isAlert() && !before.isAlert()) {
                notices.accept(Notice.of(Notice.Type.ALERT, heuristic.source(), advice.reason()));
            }
            entries.add(new CombinedAdvice.Entry(
                    heuristic.source(), advice, advice.asksToNegotiate() && !before.asksToNegotiate()));
        });
        previous = answers;
        shadowed = nowShadowed;
        nameCheck.retain(heuristics);
        return new CombinedAdvice(entries);
    }

    /** Alerts the user if the latest advice names an agent or a strategy that is not among these. */
    public void checkNames(Map<String, AgentStatus> agents) {
        previous.forEach((heuristic, advice) -> nameCheck.check(heuristic, advice, agents));
    }

    public List<ControlSnapshot.HeuristicAdvice> snapshot() {
        return previous.entrySet().stream()
                .map(entry -> new ControlSnapshot.HeuristicAdvice(
                        entry.getKey().source(), entry.getValue(), shadowed.containsKey(entry.getKey())))
                .toList();
    }

    @Override
    public void close() {
        caller.close();
    }
}
