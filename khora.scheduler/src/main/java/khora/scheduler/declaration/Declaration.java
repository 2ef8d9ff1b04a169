package khora.scheduler.declaration;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import khora.api.ecs.Scope;
import khora.api.schedule.Phase;
import khora.api.spi.Term;
import org.jspecify.annotations.Nullable;

/**
 * One system, as its builder left it.
 *
 * @param agent the agent that it works for, if any
 * @param minChunkSize 0 unless the system set its own
 * @param modes empty for all
 */
public record Declaration(
        String name,
        @Nullable AgentState agent,
        Phase phase,
        List<Term> terms,
        Access access,
        List<String> after,
        List<String> before,
        List<BlockReduction> reductions,
        int minChunkSize,
        boolean onFrameThread,
        int every,
        Set<String> modes,
        List<Predicate<Scope>> conditions,
        Task task) {

    /** Returns its agent's group, which is empty for the game's own systems. */
    public String group() {
        return agent == null ? "" : agent.group();
    }

    /** Says whether an edge to this name means this system. */
    public boolean answersTo(String wanted) {
        return name.equals(wanted) || (agent != null && agent.profile().name().equals(wanted));
    }

    @Override
    public String toString() {
        return name;
    }
}
