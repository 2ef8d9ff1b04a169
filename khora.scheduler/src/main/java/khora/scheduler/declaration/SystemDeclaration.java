package khora.scheduler.declaration;

import java.util.List;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import khora.api.ecs.Block;
import khora.api.ecs.Scope;
import khora.api.schedule.Phase;
import khora.api.schedule.SystemBuilder.BlockTask;
import khora.api.schedule.SystemBuilder.NumberedTask;
import khora.api.schedule.SystemBuilder.WorldTask;
import khora.api.spi.SystemPort;
import khora.api.spi.Term;
import org.jspecify.annotations.Nullable;

/**
 * Everything that was declared about one system.
 *
 * @param agent the agent that owns the system, or null if the game does
 * @param afterFence those among {@code after} whose commands must have been applied
 * @param minChunkSize the system's own minimum number of rows per chunk, or 0 if it set none
 * @param modes the modes in which the system runs, or an empty set for all modes
 */
public record SystemDeclaration(
        String name,
        @Nullable AgentState agent,
        Phase phase,
        List<Term> terms,
        AccessSet access,
        List<String> after,
        List<String> afterFence,
        List<String> before,
        List<BlockReduction> reductions,
        int minChunkSize,
        boolean onFrameThread,
        int every,
        Set<String> modes,
        List<Predicate<Scope>> conditions,
        Task task) {

    /** The code that a system runs. */
    public sealed interface Task {
        /** Code that is called for each block of rows. A {@code runOnce} system has a single block with no rows. */
        record Blocks(SystemPort.Mode mode, BlockTask body) implements Task {}

        /** Code that is called for each of a number of parts, on any worker. */
        record Parts(IntSupplier count, NumberedTask body) implements Task {}

        /** Code that is called for as many blocks as there is time for. */
        sealed interface Amortised extends Task {}

        record AmortisedRows(ToDoubleFunction<Block> significance, BlockTask body) implements Amortised {}

        record AmortisedNumbers(IntSupplier blocks, IntToDoubleFunction significance, NumberedTask body)
                implements Amortised {}

        /** Code that gets the whole world, while no other system runs. */
        record Exclusive(WorldTask body) implements Task {}
    }

    /** Returns its agent's group, which is empty for the game's own systems. */
    public String group() {
        return agent == null ? "" : agent.group();
    }

    public boolean isAmortised() {
        return task instanceof Task.Amortised;
    }

    /** Returns whether an edge to this name refers to this system, by its own name or by its agent's. */
    public boolean matchesName(String wanted) {
        return name.equals(wanted) || (agent != null && agent.profile().name().equals(wanted));
    }

    @Override
    public String toString() {
        return name;
    }
}
