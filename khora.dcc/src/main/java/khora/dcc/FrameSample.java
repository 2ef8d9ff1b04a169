package khora.dcc;

import java.util.Arrays;

/** One frame's measurements, on their way to the DCC. Samples are pooled, so sending one allocates nothing. */
public final class FrameSample {
    private static final int FIRST_CAPACITY = 8;

    double workMs;
    double stepMs;
    double targetMs;
    int steps;
    int entities;
    AgentLink[] agents = new AgentLink[FIRST_CAPACITY];
    String[] strategies = new String[FIRST_CAPACITY];
    double[] agentMs = new double[FIRST_CAPACITY];
    int agentCount;

    FrameSample() {}

    /** Sets the frame's own figures. {@code stepMs} is the part of the work that went to its fixed steps. */
    public void set(double work, double target, int stepCount, double inSteps, int entityCount) {
        workMs = work;
        targetMs = target;
        steps = stepCount;
        stepMs = inSteps;
        entities = entityCount;
    }

    /** Adds an agent that ran. */
    public void addAgent(AgentLink agent, String strategy, double millis) {
        if (agentCount == agents.length) {
            agents = Arrays.copyOf(agents, agentCount * 2);
            strategies = Arrays.copyOf(strategies, agentCount * 2);
            agentMs = Arrays.copyOf(agentMs, agentCount * 2);
        }
        agents[agentCount] = agent;
        strategies[agentCount] = strategy;
        agentMs[agentCount++] = millis;
    }

    /** Lets go of the agents, whose bundles may want to leave. */
    void clear() {
        Arrays.fill(agents, 0, agentCount, null);
        agentCount = 0;
    }
}
