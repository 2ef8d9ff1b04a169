package khora.dcc.negotiation;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import khora.api.agent.Strategy;
import khora.dcc.cost.AgentCosts;

/**
 * Runs every allowed strategy until it is compiled and measured, one agent at a time. The other agents keep the
 * strategies that they had before.
 */
final class CalibrationRun {
    /** The fewest frames of a trial. A strategy that is still cold runs until it is warm. */
    private static final int FRAMES_WHEN_WARM = 15;

    /** A trial ends after this time at the latest, since an agent that is skipped in every frame never finishes it. */
    private static final double LONGEST_TRIAL_SECONDS = 5;

    private record Trial(AgentAccount account, String strategy) {}

    private final Deque<Trial> trials = new ArrayDeque<>();
    private final Map<AgentAccount, Strategy> before = new HashMap<>();
    private long untilFrame = -1;
    private double deadline;

    CalibrationRun(List<AgentAccount> accounts) {
        for (AgentAccount account : accounts) {
            before.put(account, account.granted.quote());
            account.allowedByMode().stream()
                    .map(quote -> new Trial(account, quote.name()))
                    .distinct()
                    .forEach(trials::add);
        }
    }

    /** Returns what the agents should run now, or nothing once the run is over. */
    Optional<List<Strategy>> next(List<AgentAccount> accounts, double seconds) {
        for (Trial trial; (trial = trials.peek()) != null; trials.remove(), untilFrame = -1) {
            long frames = trial.account().costs.framesRun(trial.strategy());
            if (untilFrame < 0) {
                untilFrame = Math.max(AgentCosts.COLD_FRAMES, frames + FRAMES_WHEN_WARM);
                deadline = seconds + LONGEST_TRIAL_SECONDS;
            }
            if (frames < untilFrame && seconds < deadline && accounts.contains(trial.account())) {
                return Optional.of(choice(accounts, trial));
            }
        }
        return Optional.empty();
    }

    private List<Strategy> choice(List<AgentAccount> accounts, Trial trial) {
        return accounts.stream()
                .map(account -> {
                    Strategy earlier = before.getOrDefault(account, account.granted.quote());
                    return account == trial.account()
                            ? account.costs.find(trial.strategy()).orElseGet(account::cheapest)
                            : account.costs
                                    .find(earlier.name())
                                    .map(quote -> quote.at(earlier.level()))
                                    .orElseGet(account::cheapest);
                })
                .toList();
    }
}
