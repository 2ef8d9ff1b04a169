package khora.engine;

import java.util.List;
import java.util.OptionalInt;
import khora.api.agent.Agent;
import khora.api.ecs.SaveException;
import khora.api.ecs.World;
import khora.api.game.Game;
import khora.api.game.GameContext;
import khora.api.game.Input;
import khora.api.schedule.Schedule;
import khora.engine.EngineException.Kind;
import khora.scheduler.Scheduler;

/** Sets a game up, and is its context. */
final class GameSetup implements GameContext {
    private final EngineBuilder settings;
    private final World world;
    private final Scheduler scheduler;
    private final Extensions extensions;

    GameSetup(EngineBuilder settings, World world, Scheduler scheduler, Extensions extensions) {
        this.settings = settings;
        this.world = world;
        this.scheduler = scheduler;
        this.extensions = extensions;
    }

    void run(Game game) {
        try {
            game.setUp(this);
            if (settings.save == null) {
                game.populate(this);
            } else {
                world.load(settings.save);
            }
            extensions.update();
            scheduler.prepare();
        } catch (SaveException | Game.BadArgument e) {
            throw new EngineException(Kind.BAD_INPUT, String.valueOf(e.getMessage()), e);
        } catch (RuntimeException | LinkageError | AssertionError e) {
            throw new EngineException(Kind.FAILED_GAME, game.getClass().getName() + " failed to start: " + e, e);
        }
    }

    @Override
    public World world() {
        return world;
    }

    @Override
    public Schedule schedule() {
        return scheduler;
    }

    @Override
    public void addAgent(Agent agent) {
        extensions.addGameAgent(agent);
    }

    @Override
    public Input input() {
        return settings.input;
    }

    @Override
    public boolean isHeadless() {
        return settings.surface == null;
    }

    @Override
    public boolean allowsSimd() {
        return settings.simd;
    }

    @Override
    public long seed() {
        return settings.seed;
    }

    @Override
    public OptionalInt entities() {
        return settings.entities;
    }

    @Override
    public List<String> arguments() {
        return settings.arguments;
    }
}
