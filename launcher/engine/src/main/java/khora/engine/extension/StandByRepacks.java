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
        List<Plugin> standBys = standBysOf(failing, plugins);
        if (standBys.isEmpty()) {
            endFor(failing);
            return CompletableFuture.completedFuture(null);
        }
        Repacks repacks = byFailingAgent.get(failing);
        if (repacks == null || !repacks.standBys().equals(standBys)) {
            repacks = new Repacks(standBys, preparer.beginRepacksFor(standBys));
            Repacks outdated = byFailingAgent.put(failing, repacks);
            if (outdated != null) {
                // They end only now, so that a component that both need stays as it is.
                var _ = repacks.preparation().thenRun(() -> end(outdated));
            }
        }
        return repacks.preparation().thenCompose(SwapPreparation::ready);
    }

    /** Lets the components go back. */
    void endFor(Extension<?> failing) {
        Repacks repacks = byFailingAgent.remove(failing);
        if (repacks != null) {
            end(repacks);
        }
    }

    private void end(Repacks repacks) {
        var _ = repacks.preparation().thenAcceptAsync(SwapPreparation::end, tasks::post);
    }

    /** Follows a change of agents, in which a failing one may have left, or have got other stand-bys. */
    void update(List<Plugin> plugins) {
        for (Extension<?> failing : List.copyOf(byFailingAgent.keySet())) {
            var _ = beginFor(failing, plugins);
        }
    }

    /** The game's own agents have none, since they are never quarantined. */
    private List<Plugin> standBysOf(Extension<?> failing, List<Plugin> plugins) {
        return agents.candidates().stream()
                .filter(agent ->
                        agent.offer().equals(failing) && !failing.source().equals(AgentRegistry.GAME))
                .findAny()
                .map(agent -> plugins.stream()
                        .filter(plugin -> plugin.agents().stream().anyMatch(other -> standsBy(other, agent)))
                        .toList())
                .orElse(List.of());
    }

    private boolean standsBy(AgentCandidate other, AgentCandidate running) {
        return !other.equals(running)
                && other.profile().laneKind().equals(running.profile().laneKind())
                && agents.candidates().contains(other);
    }
}
