package khora.dcc.link;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import khora.api.agent.Budget;
import khora.api.schedule.Schedule;
import org.jspecify.annotations.Nullable;

/** One frame's measurements, on their way to the DCC. Samples are pooled, so sending one allocates nothing. */
public final class FrameSample {
    private final List<AgentTime> agentTimes = new ArrayList<>();
    private int size;

    public double workMs;
    public double targetMs;

    /** The part of {@link #workMs} that was spent in fixed steps. */
    public double stepMs;

    /** The number of fixed steps in the frame. */
    public int steps;

    /** The GPU time that a renderer reported, or NaN. */
    public double gpuMs = Double.NaN;

    public int entities;
    public String mode = Schedule.DEFAULT_MODE;
    public boolean loading;

    /** Whether the display showed the frame a refresh or more late, which can happen although its work fitted. */
    public boolean late;

    /** The time that one agent took in the frame. */
    public static final class AgentTime {
        public @Nullable AgentLink agent;
        public String strategy = "";
        public double level;
        public double millis;
        public double stepMs;

        /** The part of {@link #millis} that was spent in amortised systems. */
        public double amortisedMs;

        /** The share of their blocks that the amortised systems did: above 0, and 1 if there are none. */
        public double shareDone;
    }

    FrameSample() {
        // Eight is enough for most games, so the frame thread seldom has to allocate another.
        Stream.generate(AgentTime::new).limit(8).forEach(agentTimes::add);
    }

    /**
     * Adds an agent that ran, with its total time and the part of that spent in fixed steps. The caller fills in the
     * result if the agent has amortised systems.
     */
    public AgentTime add(AgentLink agent, Budget budget, double millis, double inStepsMs) {
        if (size == agentTimes.size()) {
            agentTimes.add(new AgentTime());
        }
        AgentTime time = agentTimes.get(size++);
        time.agent = agent;
        time.strategy = budget.strategy();
        time.level = budget.level();
        time.millis = millis;
        time.stepMs = inStepsMs;
        time.amortisedMs = 0;
        time.shareDone = 1;
        return time;
    }

    public List<AgentTime> agentTimes() {
        return agentTimes.subList(0, size);
    }

    /** Drops the references to the agents, so that a pooled sample does not keep a removed bundle in memory. */
    void clear() {
        agentTimes().forEach(time -> time.agent = null);
        size = 0;
    }
}
