package khora.engine.extension;

import static java.util.stream.Collectors.toCollection;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import khora.api.agent.Agent;
import khora.api.ecs.World;
import khora.api.spi.ContextLoader;
import khora.api.spi.HostedWorld;
import khora.api.spi.TypeSwap;
import khora.engine.agent.AgentCandidate;
import khora.engine.agent.AgentRegistry;
import khora.engine.plugin.Plugin;

/**
 * Replaces the component classes of some plugins in the world with those of others, and their agents along with them.
 * The components' data stays. If a step fails, the world gets its old classes and data back. Frame thread.
 */
final class PluginTypeSwap {
    private PluginTypeSwap() {}

    /**
     * Makes the swap. After a failure the old agents have left, and the caller must have them join again.
     *
     * @param joinAgents has the new agents join. It runs when their classes are in the world, and the swap is undone if
     *     it throws
     */
    static void run(
            World world, AgentRegistry agents, List<Plugin> leaving, List<Plugin> joining, Runnable joinAgents) {
        List<Plugin> unloaded = withoutSharedLoaders(leaving, joining);
        List<Plugin> loaded = withoutSharedLoaders(joining, leaving);
        List<Class<?>> newComponents = loaded.stream()
                .flatMap(plugin -> plugin.code().components().stream())
                .toList();
        TypeSwap swap = ((HostedWorld) world).swapTypes(definedBy(unloaded), definedBy(loaded), newComponents);
        agents.remove(agentsOf(unloaded));
        swap.release();
        try {
            for (AgentCandidate candidate : agentsOf(loaded)) {
                Agent agent = candidate.offer().service();
                ContextLoader.run(agent, () -> agent.codecs(world::setCodec));
            }
            swap.admit();
            joinAgents.run();
            swap.commit();
        } catch (Throwable e) {
            agents.remove(agentsOf(loaded));
            swap.undo();
            throw e;
        }
    }

    /**
     * When only a bundle's services have changed, it is in both lists with the same class loader, and its classes stay.
     */
    private static List<Plugin> withoutSharedLoaders(List<Plugin> plugins, List<Plugin> others) {
        return plugins.stream()
                .filter(plugin -> others.stream()
                        .noneMatch(
                                other -> other.code().loader() == plugin.code().loader()))
                .toList();
    }

    private static List<AgentCandidate> agentsOf(List<Plugin> plugins) {
        return plugins.stream().flatMap(plugin -> plugin.agents().stream()).toList();
    }

    private static Predicate<Class<?>> definedBy(List<Plugin> plugins) {
        Set<ClassLoader> loaders =
                plugins.stream().map(plugin -> plugin.code().loader()).collect(toCollection(HashSet::new));
        return type -> loaders.contains(type.getClassLoader());
    }
}
