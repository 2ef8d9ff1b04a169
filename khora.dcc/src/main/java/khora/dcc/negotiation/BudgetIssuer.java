package khora.dcc.negotiation;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import khora.api.agent.AgentProfile;
import khora.api.agent.Importance;
import khora.api.agent.Strategy;
import khora.dcc.link.Cause;
import khora.dcc.link.GrantedBudget;
import khora.dcc.negotiation.Negotiator.TickInput;

/** Writes the budgets for a choice to the agents' links, and keeps them up to date while the choice stands. */
final class BudgetIssuer {
    /** A budget is issued again when the multiplier has moved by this much. */
    private static final double MULTIPLIER_DRIFT = 0.05;

    /** The budget of an agent with amortised systems is issued again when its time has moved by this share. */
    private static final double TIME_DRIFT = 0.15;

    private final FrameAccounting accounting;
    private final FrameBudget frameBudget;

    BudgetIssuer(FrameAccounting accounting, FrameBudget frameBudget) {
        this.accounting = accounting;
        this.frameBudget = frameBudget;
    }

    /**
     * Issues a budget to every agent if at least one changes its strategy or its level, and returns whether one did.
     */
    boolean issue(CostTable table, List<Strategy> choice, IntFunction<Cause> causeOfChange, TickInput tick) {
        List<AgentAccount> accounts = accounting.accounts();
        if (IntStream.range(0, accounts.size()).allMatch(i -> accounts.get(i).isGranted(choice.get(i)))) {
            return false;
        }
        // A cause compares the choice with what is granted, so all are made before any is issued.
        List<Cause> causes = IntStream.range(0, accounts.size())
                .mapToObj(i -> accounts.get(i).isGranted(choice.get(i))
                        ? accounts.get(i).granted.cause()
                        : causeOfChange.apply(i))
                .toList();
        double[] millis = times(table, choice);
        for (int i = 0; i < accounts.size(); i++) {
            if (accounts.get(i).isSwitch(choice.get(i))) {
                accounts.get(i).grantedAt = tick.seconds();
            }
            grant(accounts.get(i), choice.get(i), millis[i], causes.get(i), tick);
        }
        accounting.budgetsChanged();
        return true;
    }

    /** Issues the same strategy again to each agent whose budget is out of date. */
    void refresh(CostTable table, TickInput tick) {
        List<AgentAccount> accounts = accounting.accounts();
        double[] millis = times(
                table,
                accounts.stream()
                        .map(account -> account.requoted(account.granted.quote()))
                        .toList());
        for (int i = 0; i < accounts.size(); i++) {
            GrantedBudget granted = accounts.get(i).granted;
            Map<String, Double> extras = granted.extras();
            if (importance(accounts.get(i), tick) != granted.importance()
                    || extras.getOrDefault("targetMs", 0.0) != tick.targetMs()
                    || Math.abs(extras.getOrDefault("multiplier", 0.0) - frameBudget.multiplier()) > MULTIPLIER_DRIFT
                    || (accounts.get(i).amortises
                            && Math.abs(millis[i] - granted.millis()) > TIME_DRIFT * granted.millis())) {
                grant(accounts.get(i), granted.quote(), millis[i], granted.cause(), tick);
            }
        }
    }

    /**
     * Returns each agent's time. An agent is given its cost and its noise, but those with amortised systems keep to
     * what they are given. They therefore share all that the others leave of the budget, in proportion to their costs.
     */
    private double[] times(CostTable table, List<Strategy> choice) {
        List<AgentAccount> accounts = accounting.accounts();
        double amortisedMs = IntStream.range(0, accounts.size())
                .filter(i -> accounts.get(i).amortises)
                .mapToDouble(i -> table.millis(i, choice.get(i)))
                .sum();
        double leftMs = Math.max(0, table.budget().millis() - table.frameMs(choice) + amortisedMs);
        return IntStream.range(0, accounts.size())
                .mapToDouble(i -> table.millis(i, choice.get(i))
                        * (accounts.get(i).amortises && amortisedMs > 0
                                ? leftMs / amortisedMs
                                : 1 + accounts.get(i).costs.estimate().spread()))
                .toArray();
    }

    private void grant(AgentAccount account, Strategy strategy, double millis, Cause cause, TickInput tick) {
        Map<String, Double> extras = Map.of("targetMs", tick.targetMs(), "multiplier", frameBudget.multiplier());
        account.granted = new GrantedBudget(strategy, millis, importance(account, tick), extras, cause);
        account.link.grant(account.granted);
    }

    private static Importance importance(AgentAccount account, TickInput tick) {
        AgentProfile profile = account.link.profile();
        return tick.advice()
                .importanceOf(account.name())
                .filter(level -> level != Importance.OPTIONAL || profile.mayBeOptional())
                .orElse(profile.importance());
    }
}
