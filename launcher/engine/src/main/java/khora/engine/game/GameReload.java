package khora.engine.game;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import khora.api.agent.Agent;
import khora.api.ecs.World;
import khora.api.spi.ContextLoader;
import khora.api.spi.HostedWorld;
import khora.api.spi.Throwables;
import khora.api.spi.WorldReload;
import khora.engine.agent.AgentCandidate;
import khora.engine.agent.AgentRegistry;
import khora.engine.extension.ExtensionRegistry;
import khora.engine.plugin.GameSwap;
import khora.engine.plugin.Plugin;

/**
 * Replaces the running game, and the plugins that are linked with it, between two frames.
 *
 * <p>To the new game a reload is a start from a save: it is set up on an empty world, which is then replaced by the one
 * that was there. So its {@code setUp} spawns the same ids as the first one did, and cannot double an entity, reset a
 * singleton or change the mode. {@link WorldReload} does the world's part of that.
 *
 * <p>The old game is only suspended until the new one has passed every step. If one fails, the old game is resumed with
 * the very objects that it had. For the same reason its {@code tearDown} comes last, with its classes put back for the
 * length of the call.
 */
final class GameReload {
    private final GameHost.Parts parts;
    private final World world;
    private final ExtensionRegistry extensions;
    private final AgentRegistry agents;
    private final GameSwap swap;
    private final GameSession old;
    private final GameSession next;
    private final List<Plugin> joining;
    private final List<Plugin> nextPlugins;
    private List<AgentCandidate> nextGameAgents = List.of();

    GameReload(GameHost.Parts parts, GameSwap swap, GameSession old, GameSession next) {
        this.parts = parts;
        this.world = parts.services().world();
        this.extensions = parts.extensions();
        this.agents = parts.agents();
        this.swap = swap;
        this.old = old;
        this.next = next;
        joining = Stream.concat(swap.providers().stream(), swap.dependants().stream())
                .toList();
        nextPlugins = extensions.pluginsAfter(swap.leaving(), joining);
    }

    void run() {
        List<Class<?>> components = Stream.concat(
                        Stream.of(swap.code()), joining.stream().map(Plugin::code))
                .flatMap(code -> code.components().stream())
                .toList();
        WorldReload data = ((HostedWorld) world)
                .reload(
                        parts.emptyWorld(),
                        definedBy(swap.oldLoader(), swap.leaving()),
                        definedBy(swap.code().loader(), joining),
                        components);
        try {
            tryNewGame(data);
            if (old.overridesTearDown()) {
                tearDownOldGame(data);
            }
            // The agents that joined after the first refill have readers and filters of their own.
            data.refill();
        } catch (Throwable e) {
            resumeOldGame(data);
            throw e;
        }
        old.owner.close();
        extensions.acceptReload(nextPlugins, nextGameAgents, swap.notices());
        agents.failures().logAfresh();
        data.end();
        next.accept();
    }

    /** The order is that of a start: the plugins that the game requires, the game, its world, and the other agents. */
    private void tryNewGame(WorldReload data) {
        agents.remove(extensions.gameAgents());
        agents.remove(agentsOf(swap.leaving()));
        old.owner.suspend();
        data.release();
        setCodecs(agentsOf(joining));
        data.admit(type -> type.getClassLoader() != swap.code().loader());
        agents.joinBesideRunning(extensions.enabled(agentsOf(swap.providers())));
        setUpNewGame();
        data.noteSingletons(next.singletonsOfSetUp(), old.singletonsOfSetUp());
        nextGameAgents =
                next.takeAgents().stream().map(extensions::describeGameAgent).toList();
        setCodecs(nextGameAgents);
        data.refill();
        extensions.tryAgents(nextPlugins, nextGameAgents);
        parts.services().scheduler().prepare();
    }

    private void setUpNewGame() {
        try {
            next.setUp();
        } catch (Throwable e) {
            Throwable cause = Throwables.printable(e);
            String place = Stream.of(cause.getStackTrace())
                    .filter(frame -> swap.code().classNames().contains(frame.getClassName()))
                    .findFirst()
                    .map(frame -> " at " + frame)
                    .orElse("");
            Throwable named =
                    cause instanceof ExceptionInInitializerError && cause.getCause() != null ? cause.getCause() : cause;
            throw new IllegalStateException("its setUp failed" + place + " with " + Throwables.describe(named), cause);
        }
    }

    /** What the call does to the world is dropped, as it is at the end of a run. */
    private void tearDownOldGame(WorldReload data) {
        next.owner.suspend();
        data.undo();
        old.owner.resume();
        data.refill();
        old.tearDown();
        old.owner.suspend();
        data.redo();
        next.owner.resume();
    }

    private void resumeOldGame(WorldReload data) {
        agents.remove(nextGameAgents);
        agents.remove(agentsOf(joining));
        next.owner.close();
        data.undo();
        old.owner.resume();
        data.refill();
        extensions.publish();
        data.refill();
        data.end();
    }

    private void setCodecs(List<AgentCandidate> candidates) {
        for (AgentCandidate candidate : candidates) {
            Agent agent = candidate.offer().service();
            ContextLoader.run(agent, () -> agent.codecs(world::setCodec));
        }
    }

    private static List<AgentCandidate> agentsOf(List<Plugin> plugins) {
        return plugins.stream().flatMap(plugin -> plugin.agents().stream()).toList();
    }

    private static Predicate<Class<?>> definedBy(ClassLoader game, List<Plugin> plugins) {
        return type -> type.getClassLoader() == game
                || plugins.stream().anyMatch(plugin -> plugin.code().loader() == type.getClassLoader());
    }
}
