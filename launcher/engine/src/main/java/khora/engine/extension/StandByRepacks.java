package khora.engine.extension;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import khora.api.spi.Extension;
import khora.api.spi.LayoutControl.SwapPreparation;
import khora.engine.agent.AgentCandidate;
import khora.engine.agent.AgentRegistry;
import khora.engine.frame.FrameTasks;
import khora.engine.plugin.Plugin;
import org.jspecify.annotations.Nullable;

/**
 * Repacks what the stand-by agents of a lane need while the agent that runs there is failing. Its quarantine cannot wait for that as a
 * swap does: it follows from a count of failures, and the step in which it happens must not depend on a layout. Frame thread.
 */
final class StandByRepacks {
    private record Repacks(List<Plugin> standBys, CompletableFuture<SwapPreparation> preparation) {}

    private final SwapPreparer preparer;
    private final AgentRegistry agents;
    private final FrameTasks tasks;
    private final Map<Extension<?>, Repacks> byFailingAgent = new HashMap<>();

    StandByRepacks(SwapPreparer preparer, AgentRegistry agents, FrameTasks tasks) {
        this.preparer = preparer;
        this.agents = agents;
        this.tasks = tasks;
    }

    /** Begins them, unless that has been done. The result completes when they have ended. */
    CompletableFuture<Void> beginFor(Extension<?> failing, List<Plugin> plugins) {
        Repacks repacks = byFailingAgent.compute(failing, (_, begun) -> revised(begun, standBysOf(failing, plugins)));
        return repacks == null
                ? CompletableFuture.completedFuture(null)
                : repacks.preparation().thenCompose(SwapPreparation::ready);
    }

    /** Follows a change of agents. The components go back once the failing agent has left, or has no stand-by any more. */
    void update(List<Plugin> plugins) {
        for (Extension<?> failing : List.copyOf(byFailingAgent.keySet())) {
            var _ = beginFor(failing, plugins);
        }
    }

    private @Nullable Repacks revised(@Nullable Repacks begun, List<Plugin> standBys) {
        if (begun != null && begun.standBys().equals(standBys)) {
            return begun;
        }
        Repacks next = standBys.isEmpty() ? null : new Repacks(standBys, preparer.beginRepacksFor(standBys));
        if (begun != null) {
            // The old ones end last, so that a component that both need stays as it is.
            var _ = (next == null ? begun : next)
                    .preparation()
                    .thenCompose(_ -> begun.preparation())
                    .thenAcceptAsync(SwapPreparation::end, tasks::post);
        }
        return next;
    }

    private List<Plugin> standBysOf(Extension<?> failing, List<Plugin> plugins) {
        List<String> lane = agents.candidates().stream()
                .filter(candidate -> candidate.offer().equals(failing))
                .filter(candidate -> !candidate.offer().source().equals(AgentRegistry.GAME))
                .map(candidate -> candidate.profile().laneKind())
                .toList();
        List<AgentCandidate> others = agents.candidates().stream()
                .filter(candidate -> !candidate.offer().equals(failing)
                        && lane.contains(candidate.profile().laneKind()))
                .toList();
        return plugins.stream()
                .filter(plugin -> plugin.agents().stream().anyMatch(others::contains))
                .toList();
    }
}
