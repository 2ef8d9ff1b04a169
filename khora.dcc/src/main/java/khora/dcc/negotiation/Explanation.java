package khora.dcc.negotiation;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import khora.api.agent.Strategy;
import khora.api.spi.Decision;
import khora.api.spi.Decision.Limit;
import khora.dcc.analysis.CombinedAdvice;
import khora.dcc.arbitration.Cost;
import khora.dcc.negotiation.StrategySelector.Occasion;
import org.jspecify.annotations.Nullable;

/** Says why each agent changes in one decision, with the figures, the limit that bound the DCC and what it refused. */
final class Explanation {
    /** A strategy that the choice leaves out, for the agent at a position. */
    private record Candidate(int agent, Strategy strategy, double gain) {}

    private final FrameAccounting accounting;
    private final CostTable table;
    private final CombinedAdvice advice;
    private final List<Strategy> choice;

    /** The limit where it is not one of the table's, as when a heuristic forces the choice. */
    private final @Nullable Limit imposed;

    Explanation(
            FrameAccounting accounting,
            CostTable table,
            CombinedAdvice advice,
            List<Strategy> choice,
            @Nullable Limit imposed) {
        this.accounting = accounting;
        this.table = table;
        this.advice = advice;
        this.choice = choice;
        this.imposed = imposed;
    }

    /**
     * Returns why an agent changes when the DCC has reviewed its choice. One decision can move agents both ways, to use
     * the time that a large step leaves over or to afford one.
     */
    String reason(int agent, Occasion occasion) {
        if (occasion == Occasion.NO_FIT) {
            return gains(agent) ? "it fits in what " + those(false) + " gave up" : whyNoFit();
        }
        if (!gains(agent)) {
            return "it makes room for " + those(true);
        }
        return occasion == Occasion.RETRY
                ? "an earlier measurement may have been a fluke, and there may be room"
                : "there is room";
    }

    private String whyNoFit() {
        List<Strategy> granted = accounting.accounts().stream()
                .map(account -> account.requoted(account.granted.quote()))
                .toList();
        return switch (resourceExceeded(granted).orElse(Limit.NOISE)) {
            case MEMORY, VRAM -> "the strategies did not fit in memory";
            case NOISE -> accounting.spikes.isSpiky() ? "too little room was left for spikes" : "the work did not fit";
            default -> "the work did not fit";
        };
    }

    private boolean gains(int agent) {
        return choice.get(agent).quality() > account(agent).granted.quote().quality();
    }

    /** Returns the names of the agents that change to a higher quality, or of those that change to another. */
    private String those(boolean gaining) {
        String names = IntStream.range(0, choice.size())
                .filter(i -> !account(i).isGranted(choice.get(i)) && gains(i) == gaining)
                .mapToObj(i -> account(i).name())
                .collect(joining(" and "));
        return names.isEmpty() ? "the others" : names;
    }

    /** Returns the figures behind an agent's change. */
    Decision decision(int agent) {
        AgentAccount account = account(agent);
        Optional<Candidate> refused =
                bestRefused(IntStream.of(agent)).or(() -> bestRefused(IntStream.range(0, choice.size())));
        boolean measured = account.costs.estimate().isKnown();
        return new Decision(
                levelOf(choice.get(agent)),
                measured ? accounting.planned(account.costs.estimate()) : Double.NaN,
                table.millis(agent, choice.get(agent)),
                measured ? table.grantedFrameMs() : Double.NaN,
                table.frameMs(choice),
                table.budget().millis(),
                refused.map(this::limit).orElse(Limit.NONE),
                refused.map(candidate -> new Decision.Refused(
                                account(candidate.agent()).name(),
                                candidate.strategy().name(),
                                levelOf(candidate.strategy()),
                                table.frameMs(with(candidate))))
                        .orElse(null));
    }

    private static double levelOf(Strategy strategy) {
        return strategy.isContinuous() ? strategy.level() : Double.NaN;
    }

    /** Returns what an agent could do better. If its range goes on, that is the next level: what stopped it there is its limit. */
    private Stream<Strategy> alternatives(int agent) {
        Strategy chosen = choice.get(agent);
        List<Strategy> offered = account(agent).offered();
        return offered.stream()
                .filter(quote -> quote.name().equals(chosen.name()) && quote.quality() > chosen.quality())
                .min(Comparator.comparingDouble(Strategy::quality))
                .map(Stream::of)
                .orElseGet(offered::stream);
    }

    /** Returns the change of one of these agents that would gain most, and of equal ones the fastest. */
    private Optional<Candidate> bestRefused(IntStream agents) {
        return agents.boxed()
                .flatMap(i -> alternatives(i)
                        .map(quote -> new Candidate(
                                i,
                                quote,
                                account(i).priority
                                        * (quote.quality() - choice.get(i).quality()))))
                .filter(candidate -> candidate.gain() > 0)
                .max(Comparator.comparingDouble(Candidate::gain)
                        .thenComparingDouble(candidate -> -table.millis(candidate.agent(), candidate.strategy())));
    }

    private Limit limit(Candidate refused) {
        AgentAccount account = account(refused.agent());
        Predicate<Strategy> isIt = quote -> Levels.same(quote, refused.strategy());
        if (imposed != null) {
            return imposed;
        }
        if (account.allowedByMode().stream().noneMatch(isIt)) {
            return Limit.MODE;
        }
        if (account.allowed(false, advice).stream().noneMatch(isIt)) {
            return Limit.HEURISTIC;
        }
        List<Strategy> better = with(refused);
        return resourceExceeded(better).orElse(table.fits(better, 1) ? Limit.SWITCHING : Limit.NOISE);
    }

    private Optional<Limit> resourceExceeded(List<Strategy> strategies) {
        Cost budget = table.budget();
        if (strategies.stream().mapToDouble(Strategy::memoryBytes).sum() > budget.memoryBytes()) {
            return Optional.of(Limit.MEMORY);
        }
        if (strategies.stream().mapToDouble(Strategy::vramBytes).sum() > budget.vramBytes()) {
            return Optional.of(Limit.VRAM);
        }
        return table.frameMs(strategies) > budget.millis() ? Optional.of(Limit.TIME) : Optional.empty();
    }

    private List<Strategy> with(Candidate candidate) {
        List<Strategy> changed = new ArrayList<>(choice);
        changed.set(candidate.agent(), candidate.strategy());
        return changed;
    }

    private AgentAccount account(int agent) {
        return accounting.accounts().get(agent);
    }
}
