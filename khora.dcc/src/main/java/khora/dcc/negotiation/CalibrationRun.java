package khora.dcc.negotiation;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import khora.api.agent.Strategy;
import khora.dcc.cost.AgentCosts;

/** Takes one agent after another through its strategies, until each has run long enough to be warm and measured. */
final class CalibrationRun {
    private static final int FRAMES_WHEN_WARM = 15;

    /** An optional agent that is skipped in every frame would otherwise hold the run up for ever. */
    private static final double LONGEST_TRIAL_SECONDS = 5;

    private record Trial(Party party, String strategy) {}

    private final Deque<Trial> trials = new ArrayDeque<>();
    private final Map<Party, String> before = new HashMap<>();
    private long untilFrame = -1;
    private double deadline;

    CalibrationRun(List<Party> parties) {
        for (Party party : parties) {
            before.put(party, party.granted.strategy());
            party.allowed(false).forEach(quote -> trials.add(new Trial(party, quote.name())));
        }
    }

    /** Returns what the agents should run now, or nothing once the run is over. */
    Optional<List<Strategy>> next(List<Party> parties, double seconds) {
        for (Trial trial; (trial = trials.peek()) != null; trials.remove(), untilFrame = -1) {
            long frames = trial.party().costs.framesRun(trial.strategy());
            if (untilFrame < 0) {
                untilFrame = Math.max(AgentCosts.COLD_FRAMES, frames + FRAMES_WHEN_WARM);
                deadline = seconds + LONGEST_TRIAL_SECONDS;
            }
            if (frames < untilFrame && seconds < deadline && parties.contains(trial.party())) {
                return Optional.of(choice(parties, trial));
            }
        }
        return Optional.empty();
    }

    private List<Strategy> choice(List<Party> parties, Trial trial) {
        return parties.stream()
                .map(party -> party.costs
                        .find(
                                party == trial.party()
                                        ? trial.strategy()
                                        : before.getOrDefault(party, party.granted.strategy()))
                        .orElseGet(party::cheapest))
                .toList();
    }
}
