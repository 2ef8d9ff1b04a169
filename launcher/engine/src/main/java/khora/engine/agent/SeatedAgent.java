package khora.engine.agent;

import java.util.ArrayList;
import java.util.List;
import khora.api.agent.Agent;
import khora.api.agent.AgentContext;
import khora.api.agent.AgentProfile;
import khora.api.ecs.Flow;
import khora.api.ecs.Registration;
import khora.api.render.Surface;
import khora.api.schedule.Schedule;
import khora.api.spi.Offered;
import khora.dcc.AgentLink;
import khora.dcc.Grant;
import khora.scheduler.AgentSeat;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An agent that is in the frame, with everything that it has added there. */
final class SeatedAgent implements AgentContext {
    private static final Logger LOG = LoggerFactory.getLogger(SeatedAgent.class);

    private final Workshop workshop;
    private final List<Registration> flows = new ArrayList<>();

    final Offered<Agent> offer;
    final AgentSeat seat;
    final AgentLink link;

    /** The budget in force. */
    Grant grant;

    /** Joins the agent on its first strategy. If that throws, nothing of it remains. */
    SeatedAgent(Offered<Agent> offer, AgentProfile profile, Workshop workshop) {
        this.offer = offer;
        this.workshop = workshop;
        this.seat = workshop.scheduler().seat(profile);
        Agent agent = offer.service();
        try {
            agent.join(this);
            link = new AgentLink(profile, agent::quote, workshop.world()::entityCount);
            grant = link.firstGrant();
            agent.apply(grant);
            workshop.scheduler().prepare();
        } catch (RuntimeException | LinkageError | AssertionError e) {
            leave();
            throw e;
        }
    }

    String name() {
        return link.profile().name();
    }

    void leave() {
        seat.close();
        flows.forEach(Registration::close);
        try {
            offer.service().leave();
        } catch (RuntimeException | LinkageError | AssertionError e) {
            LOG.warn("An agent of {} failed as it left", offer.source(), e);
        }
    }

    @Override
    public Schedule schedule() {
        return seat;
    }

    @Override
    public void addFlow(Flow<?> flow) {
        flows.add(workshop.world().addFlow(flow));
    }

    @Override
    public <V> List<V> views(Class<V> type) {
        return workshop.world().views(type);
    }

    @Override
    public Surface surface() {
        return workshop.surface();
    }
}
