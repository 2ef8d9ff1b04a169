package khora.dcc.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import khora.api.layout.ComponentUsage;
import khora.api.layout.Layout;
import khora.api.layout.LayoutAdvice;
import khora.api.layout.LayoutAdvisor;
import khora.api.layout.PlacementAdvice;
import khora.api.spi.Extension;
import khora.api.spi.Notice;
import khora.api.spi.Usage;
import khora.api.spi.UsageExchange;
import khora.dcc.guard.GuardedCaller;
import khora.dcc.guard.QuarantineListener;

/**
 * Asks the layout advisors about each component, and keeps the advice that promises the largest speed-up. It posts a
 * notice when that advice changes. Repacking is left to the world, and a change of placement to the game's author.
 */
public final class LayoutAdvisorRunner implements AutoCloseable {
    /** The failed rounds before an advisor is quarantined. A round takes place about once a second. */
    private static final int MAX_STRIKES = 5;

    /**
     * The advice that won for one component.
     *
     * @param source the bundle that gave it
     */
    public record WinningAdvice(LayoutAdvice advice, String source) {}

    /** What one advisor said in one round, by component. */
    private record Answers(Map<String, LayoutAdvice> layouts, Map<String, PlacementAdvice> placements) {}

    private static final Comparator<WinningAdvice> BEST_FIRST = Comparator.<WinningAdvice>comparingDouble(
                    winner -> -winner.advice().speedUp())
            .thenComparing(WinningAdvice::source)
            .thenComparing(winner -> winner.advice().reason());

    private final GuardedCaller<Extension<LayoutAdvisor>, Answers> caller;
    private final PlacementRecommendations placements;
    private final Consumer<Notice> notices;
    private volatile List<Extension<LayoutAdvisor>> advisors = List.of();
    private volatile Map<String, WinningAdvice> winningAdvice = Map.of();
    private volatile List<Usage> latest = List.of();

    /** What the advisors in {@link Shadow} said in the last round, by component. */
    private final Map<Extension<LayoutAdvisor>, Map<String, ShadowedAdvice>> shadowed = new HashMap<>();

    public LayoutAdvisorRunner(Duration callTimeout, Consumer<Notice> notices, QuarantineListener quarantineListener) {
        this.caller = new GuardedCaller<>(
                new GuardedCaller.Rules("advisor", callTimeout, MAX_STRIKES),
                advisor -> advisor,
                notices,
                quarantineListener);
        this.notices = notices;
        this.placements = new PlacementRecommendations(notices);
    }

    /** Replaces the advisors. Any thread may call it. */
    public void set(List<Extension<LayoutAdvisor>> current) {
        advisors = List.copyOf(current);
    }

    /**
     * Returns the winning advice by component. The map is the same object until the next round. Any thread may call it.
     */
    public Map<String, WinningAdvice> winningAdvice() {
        return winningAdvice;
    }

    /** Returns the recommendations of another placement, by component. Any thread may call it. */
    public Map<String, PlacementRecommendations.Recommendation> placementAdvice() {
        return placements.standing();
    }

    /** Returns the usage that the advisors were last asked about. Any thread may call it. */
    public List<Usage> usages() {
        return latest;
    }

    /** Takes new usage from the board, if it has any, and posts the advice back. Only the DCC's thread calls it. */
    public void consult(UsageExchange board) {
        List<Usage> usages = board.take();
        consult(usages);
        if (!usages.isEmpty()) {
            board.advise(winningAdvice.entrySet().stream()
                    .collect(toMap(Map.Entry::getKey, entry -> entry.getValue().advice())));
        }
    }

    /**
     * Asks the advisors about this usage. If the list is empty, it only drops its references to advisors that have been
     * removed. Only the DCC's thread calls it.
     */
    public void consult(List<Usage> usages) {
        List<Extension<LayoutAdvisor>> current = advisors;
        shadowed.keySet().removeIf(advisor -> !current.contains(advisor) || !Shadow.covers(advisor));
        if (usages.isEmpty()) {
            caller.retain(current);
            return;
        }
        Map<String, WinningAdvice> best = new TreeMap<>();
        caller.ask(current, advisor -> ask(advisor, usages)).forEach((advisor, answers) -> {
            if (Shadow.covers(advisor)) {
                reportShadowed(advisor, answers);
            } else {
                keepBest(advisor, answers.layouts(), best);
                answers.placements()
                        .forEach((component, advice) -> placements.offer(component, advice, advisor.source()));
            }
        });
        placements.endRound(usages);
        usages.stream()
                .filter(usage -> best.containsKey(usage.name()))
                .forEach(usage -> reportIfChanged(usage, requireNonNull(best.get(usage.name()))));
        winningAdvice = Collections.unmodifiableMap(best);
        latest = usages;
    }

    /** A tag has no layout, and an advisor may rely on the components that it is asked about having fields. */
    private static Answers ask(Extension<LayoutAdvisor> advisor, List<Usage> usages) {
        Answers answers = new Answers(new HashMap<>(), new HashMap<>());
        for (Usage usage : usages) {
            ComponentUsage shown = usage.shownWith(advisor.settings());
            if (!usage.fields().isEmpty()) {
                answers.layouts()
                        .put(usage.name(), requireNonNull(advisor.service().advise(shown), "it returned null"));
            }
            answers.placements()
                    .put(usage.name(), requireNonNull(advisor.service().advisePlacement(shown), "it returned null"));
        }
        return answers;
    }

    private static void keepBest(
            Extension<LayoutAdvisor> advisor, Map<String, LayoutAdvice> answers, Map<String, WinningAdvice> best) {
        answers.forEach((component, advice) -> {
            if (advice.layout().isPresent()) {
                best.merge(
                        component,
                        new WinningAdvice(advice, advisor.source()),
                        (a, b) -> BEST_FIRST.compare(a, b) <= 0 ? a : b);
            }
        });
    }

    private void reportShadowed(Extension<LayoutAdvisor> advisor, Answers answers) {
        Map<String, ShadowedAdvice> before = shadowed.getOrDefault(advisor, Map.of());
        Map<String, ShadowedAdvice> now = new TreeMap<>();
        answers.layouts().forEach((component, advice) -> now.put(component, ShadowedAdvice.of(component, advice)));
        answers.placements()
                .forEach(
                        (component, advice) -> now.put(component + " placement", ShadowedAdvice.of(component, advice)));
        now.forEach((component, said) ->
                said.reportChange(before.getOrDefault(component, ShadowedAdvice.NONE), advisor.source(), notices));
        shadowed.put(advisor, now);
    }

    private void reportIfChanged(ComponentUsage usage, WinningAdvice winner) {
        WinningAdvice before = winningAdvice.get(usage.name());
        Layout advised = winner.advice().layout().orElseThrow();
        if (before == null
                ? advised != usage.layout()
                : !before.advice().layout().equals(winner.advice().layout())) {
            notices.accept(Notice.change(
                    Notice.Type.LAYOUT_ADVISED,
                    usage.name(),
                    winner.advice().reason(),
                    lowerCase(usage.layout()),
                    lowerCase(advised),
                    winner.source()));
        }
    }

    private static String lowerCase(Layout layout) {
        return layout.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public void close() {
        caller.close();
    }
}
