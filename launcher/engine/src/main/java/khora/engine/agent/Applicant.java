package khora.engine.agent;

import static java.util.Objects.requireNonNull;

import java.util.List;
import khora.api.agent.Agent;
import khora.api.agent.AgentProfile;
import khora.api.agent.Strategy;
import khora.api.agent.Workload;
import khora.api.settings.Setting;
import khora.api.spi.Offered;
import khora.dcc.link.AgentLink;

/** An agent that would like to run, with what it has said of itself. */
public record Applicant(Offered<Agent> offer, AgentProfile profile, List<Strategy> quotes, List<Setting<?>> settings) {
    /** Asks an agent who it is. For a plugin this happens off the frame thread, where a hang does no harm. */
    public static Applicant interview(Offered<Agent> offer, Workload workload) {
        Agent agent = offer.service();
        return new Applicant(
                offer,
                requireNonNull(agent.profile(), "its profile is null"),
                AgentLink.checked(agent.quote(workload)),
                List.copyOf(agent.settings()));
    }

    public List<String> strategyNames() {
        return quotes.stream().map(Strategy::name).toList();
    }
}
