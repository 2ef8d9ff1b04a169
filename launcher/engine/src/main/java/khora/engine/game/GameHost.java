package khora.engine.game;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.Executor;
import java.util.function.IntConsumer;
import khora.api.ecs.SaveException;
import khora.api.ecs.Snapshot;
import khora.api.ecs.World;
import khora.api.game.Game;
import khora.api.game.Performance;
import khora.api.game.Screen;
import khora.dcc.link.GameHints;
import khora.engine.agent.AgentRegistry;
import khora.engine.agent.EngineServices;
import khora.engine.ending.CallTimer;
import khora.engine.ending.LastFrame;
import khora.engine.extension.ExtensionRegistry;
import khora.engine.frame.FrameTasks;
import khora.engine.input.Injections;
import khora.engine.input.InputCollector;
import khora.engine.plugin.BundleRejectedException;
import khora.engine.plugin.GameRequirements;
import khora.engine.plugin.GameSwap;
import khora.engine.save.SaveService;

/** Starts a game, replaces it with a new version, and ends it. Frame thread, unless a method says otherwise. */
public final class GameHost {
    /** The values of a launch that a game can read. */
    public record Options(
            long seed, OptionalInt entities, List<String> arguments, boolean headless, boolean simd, Path dataFolder) {}

    /**
     * The parts of the engine that every version of the game works with.
     *
     * @param emptyWorld a snapshot from before anything was added to the world
     * @param stepRate sets the rate of the fixed step
     */
    public record Parts(
            Options options,
            EngineServices services,
            Snapshot emptyWorld,
            ExtensionRegistry extensions,
            AgentRegistry agents,
            GameHints hints,
            InputCollector input,
            Screen screen,
            Performance performance,
            SaveService saves,
            FrameTasks tasks,
            CallTimer timer,
            LastFrame lastFrame,
            IntConsumer stepRate,
            Injections injections,
            boolean keepsHistory) {}

    /**
     * A world of so many entities is moved out of the young generation while it loads. Frames make no garbage, so it would stay there
     * until a repack, a save or a swap sets off a collection, which would then have to copy all of it.
     */
    private static final int LARGE_WORLD = 500_000;

    private final Parts parts;
    private GameSession session;

    public GameHost(Parts parts, Game game, GameRequirements requirements) {
        this.parts = parts;
        session = new GameSession(parts, game, requirements, null);
    }

    /**
     * Sets the game up, and fills its world from a save or has the game populate it. The game's agents join and its
     * schedule is built here, so that a mistake in either stops the start and not the first frame.
     */
    public void start() throws SaveException {
        World world = parts.services().world();
        session.setUp();
        if (!parts.saves().loadStartingSave()) {
            session.populate();
        }
        parts.extensions().setEntityCount(world.entityCount());
        parts.tasks().runAll();
        parts.input().publishMouseAndSize();
        parts.services().scheduler().prepare();
        if (world.entityCount() >= LARGE_WORLD) {
            FullCollection.runKeepingHeap();
        }
    }

    /** Has the frame thread make a swap, and waits for it. If it throws, the old game runs on. Any thread. */
    public void reload(GameSwap swap, Executor around) throws BundleRejectedException, InterruptedException {
        parts.extensions()
                .swapBetweenFrames(
                        () -> around.execute(() -> {
                            GameSession next = new GameSession(parts, swap.game(), swap.requirements(), session);
                            parts.lastFrame().duringReload(new GameReload(parts, swap, session, next)::run);
                            session = next;
                        }),
                        true);
    }

    /** Returns the singletons as the running version's set-up made them. */
    public List<Record> initialSingletons() {
        return session.initialSingletons();
    }

    /** Gives the game its last call. */
    public void tearDown() {
        session.tearDown();
    }
}
