package khora.engine;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import khora.api.agent.Agent;
import khora.api.control.Control;
import khora.api.ecs.SaveException;
import khora.api.ecs.World;
import khora.api.game.Game;
import khora.api.game.GameContext;
import khora.api.game.Input;
import khora.api.game.Performance;
import khora.api.game.Screen;
import khora.api.schedule.Schedule;
import khora.engine.plugin.PluginHost;
import khora.engine.plugin.Rejection;

/** Sets a game up, and is its context. */
final class GameSetup implements GameContext {
    private final Assembly parts;

    GameSetup(Assembly parts) {
        this.parts = parts;
    }

    static Game find(PluginHost host, Path jar) throws InterruptedException {
        try {
            return host.loadGame(jar);
        } catch (Rejection e) {
            throw new EngineException(
                    EngineException.Kind.BAD_INPUT, jar + " cannot run as a game: " + e.reason() + ".", e);
        }
    }

    void run(Game game) {
        try {
            game.setUp(this);
            if (parts.options.save == null) {
                game.populate(this);
            } else {
                world().load(parts.options.save);
            }
            parts.extensions.entityCount = world().entityCount();
            parts.errands.runAll();
            parts.desk.locateMouse();
            parts.workshop.scheduler().prepare();
        } catch (SaveException | Game.BadArgument e) {
            throw new EngineException(EngineException.Kind.BAD_INPUT, String.valueOf(e.getMessage()), e);
        } catch (RuntimeException | LinkageError | AssertionError e) {
            throw new EngineException(
                    EngineException.Kind.FAILED_GAME, game.getClass().getName() + " failed to start: " + e, e);
        }
    }

    @Override
    public World world() {
        return parts.workshop.world();
    }

    @Override
    public Schedule schedule() {
        return parts.workshop.scheduler();
    }

    @Override
    public void addAgent(Agent agent) {
        parts.extensions.addGameAgent(agent);
    }

    @Override
    public Control control() {
        return parts.control.core.hints();
    }

    @Override
    public Input input() {
        return parts.workshop.input();
    }

    @Override
    public Screen screen() {
        return parts.desk;
    }

    @Override
    public Performance performance() {
        return parts.gauge;
    }

    @Override
    public CompletableFuture<Path> save(Path file) {
        return parts.saves.save(file);
    }

    @Override
    public CompletableFuture<Path> load(Path file) {
        return parts.saves.load(file);
    }

    @Override
    public void quit() {
        parts.desk.quit();
    }

    @Override
    public boolean isHeadless() {
        return parts.isHeadless();
    }

    @Override
    public boolean allowsSimd() {
        return parts.simd;
    }

    @Override
    public long seed() {
        return parts.options.seed;
    }

    @Override
    public OptionalInt entities() {
        return parts.options.entities;
    }

    @Override
    public List<String> arguments() {
        return parts.options.arguments;
    }
}
