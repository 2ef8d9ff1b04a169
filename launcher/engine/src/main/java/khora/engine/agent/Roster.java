package khora.engine.agent;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import khora.api.agent.Agent;
import khora.api.agent.AgentProfile;
import khora.api.spi.Notice;
import khora.api.spi.Offered;
import khora.dcc.AgentLink;
import khora.dcc.FrameSample;
import khora.dcc.Grant;

/** The agents that run: for each lane kind the one with the highest ranking, while the others stand by. */
public final class Roster {
    private static final Comparator<Offered<Agent>> BY_RANKING =
            Comparator.<Offered<Agent>>comparingInt(Offered::ranking).reversed().thenComparing(Offered::source);

    private final Workshop workshop;
    private final Consumer<Notice> notices;
    private final List<SeatedAgent> seated = new ArrayList<>();
    private Map<Offered<Agent>, AgentProfile> profiles = Map.of();

    public Roster(Workshop workshop, Consumer<Notice> notices) {
        this.workshop = workshop;
        this.notices = notices;
    }

    /** Seats the best of these agents. Throws what an agent threw as it joined; the caller then offers another list. */
    public void seat(List<Offered<Agent>> offers) {
        Map<Offered<Agent>, AgentProfile> known = profiles;
        Map<Offered<Agent>, AgentProfile> current = new LinkedHashMap<>();
        offers.stream()
                .sorted(BY_RANKING)
                .forEach(offer -> current.put(
                        offer,
                        known.containsKey(offer)
                                ? known.get(offer)
                                : offer.service().profile()));
        profiles = current;

        Set<String> kinds = new HashSet<>();
        Map<Offered<Agent>, AgentProfile> chosen = new LinkedHashMap<>(current);
        chosen.values().removeIf(profile -> !kinds.add(profile.laneKind()));
        for (SeatedAgent agent : List.copyOf(seated)) {
            if (chosen.remove(agent.offer) == null) {
                seated.remove(agent);
                agent.leave();
            }
        }
        chosen.forEach((offer, profile) -> seated.add(new SeatedAgent(offer, profile, workshop)));
    }

    public List<AgentLink> links() {
        return seated.stream().map(agent -> agent.link).toList();
    }

    /** Applies the budgets that have arrived, and returns how many changed a strategy. */
    public int applyBudgets() {
        int switches = 0;
        for (int i = 0; i < seated.size(); i++) {
            SeatedAgent agent = seated.get(i);
            Grant grant = agent.link.takeGrant();
            if (grant != null && apply(agent, grant)) {
                switches++;
            }
        }
        return switches;
    }

    private boolean apply(SeatedAgent agent, Grant grant) {
        String before = agent.grant.strategy();
        try {
            agent.offer.service().apply(grant);
        } catch (RuntimeException | LinkageError | AssertionError e) {
            notices.accept(Notice.of("alert", agent.name(), "it failed to switch to " + grant.strategy() + ": " + e));
            return false;
        }
        agent.grant = grant;
        if (grant.strategy().equals(before)) {
            return false;
        }
        notices.accept(Notice.change(
                "strategy.changed", agent.name(), grant.reason(), before, grant.strategy(), grant.source()));
        return true;
    }

    /** Adds the last frame's measurements to a sample. */
    public void measure(FrameSample sample) {
        for (int i = 0; i < seated.size(); i++) {
            SeatedAgent agent = seated.get(i);
            if (!agent.seat.wasSkipped()) {
                sample.addAgent(agent.link, agent.grant.strategy(), agent.seat.nanos() / 1e6);
            }
        }
    }

    /** Returns the sum of priority times quality over the agents that ran in the last frame. */
    public double quality() {
        double sum = 0;
        for (int i = 0; i < seated.size(); i++) {
            SeatedAgent agent = seated.get(i);
            if (!agent.seat.wasSkipped()) {
                sum += agent.link.profile().priority() * agent.grant.quote().quality();
            }
        }
        return sum;
    }

    /** Returns each agent's strategy, by name. */
    public Map<String, String> strategies() {
        Map<String, String> strategies = new TreeMap<>();
        seated.forEach(agent -> strategies.put(agent.name(), agent.grant.strategy()));
        return strategies;
    }

    /** Says whether an agent of this name came from a source. */
    public boolean isFrom(String name, String source) {
        return seated.stream()
                .anyMatch(agent ->
                        agent.name().equals(name) && agent.offer.source().equals(source));
    }
}
