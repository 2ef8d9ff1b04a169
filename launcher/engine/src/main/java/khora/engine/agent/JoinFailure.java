package khora.engine.agent;

import khora.api.agent.Agent;
import khora.api.spi.Offered;

/** An agent could not join the frame. Nothing of it remains there. */
public final class JoinFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Offered<Agent> agent;

    JoinFailure(Offered<Agent> agent, String name, Throwable cause) {
        super(
                "the agent " + name + " could not join: "
                        + (cause instanceof IllegalArgumentException ? cause.getMessage() : cause),
                cause);
        this.agent = agent;
    }

    public Offered<Agent> agent() {
        return agent;
    }
}
