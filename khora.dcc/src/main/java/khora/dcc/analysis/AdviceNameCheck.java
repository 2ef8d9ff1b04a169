package khora.dcc.analysis;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import khora.api.agent.Strategy;
import khora.api.control.Advice;
import khora.api.control.AgentMode;
import khora.api.control.AgentStatus;
import khora.api.control.Heuristic;
import khora.api.spi.Extension;
import khora.api.spi.Notice;
import khora.dcc.link.AgentModes;
import org.jspecify.annotations.Nullable;

/** Alerts the user to advice that names an agent or a strategy that does not exist, once for each mistake. */
final class AdviceNameCheck {
    /** A heuristic that makes up new names at every tick gets no more alerts than this. */
    private static final int MAX_ALERTS = 20;

    /** A mistake is known by its names and not by its message, whose list of agents changes as they come and go. */
    private record Mistake(String agent, AgentMode.@Nullable Bounded bounds) {}

    private final Map<Extension<Heuristic>, Set<Mistake>> reported = new HashMap<>();
    private final Consumer<Notice> notices;

    AdviceNameCheck(Consumer<Notice> notices) {
        this.notices = notices;
    }

    /** Forgets all other heuristics, so that one that has been removed can be garbage collected. */
    void retain(List<Extension<Heuristic>> heuristics) {
        reported.keySet().retainAll(heuristics);
    }

    void check(Extension<Heuristic> heuristic, Advice advice, Map<String, AgentStatus> agents) {
        Stream.of(advice.bounds(), advice.priorityFactors(), advice.importances())
                .flatMap(byAgent -> byAgent.keySet().stream())
                .filter(name -> !agents.containsKey(name) && isNew(heuristic, new Mistake(name, null)))
                .forEach(name -> alert(
                        heuristic,
                        "its advice for the agent \"" + name + "\" has no effect while there is none. "
                                + (agents.isEmpty()
                                        ? "No agent runs"
                                        : "The agents are " + String.join(", ", agents.keySet()))));
        advice.bounds()
                .forEach((name, bounds) -> Optional.ofNullable(agents.get(name))
                        .flatMap(agent -> AgentModes.problem(
                                bounds,
                                agent.quotes().stream().map(Strategy::name).toList()))
                        .filter(_ -> isNew(heuristic, new Mistake(name, bounds)))
                        .ifPresent(problem -> alert(heuristic, "its bound on " + name + " " + problem)));
    }

    private boolean isNew(Extension<Heuristic> heuristic, Mistake mistake) {
        Set<Mistake> mistakes = reported.computeIfAbsent(heuristic, _ -> new HashSet<>());
        return mistakes.size() < MAX_ALERTS && mistakes.add(mistake);
    }

    private void alert(Extension<Heuristic> heuristic, String reason) {
        notices.accept(Notice.of(Notice.Type.ALERT, heuristic.source(), reason));
    }
}
