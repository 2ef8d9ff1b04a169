package khora.examples.swarm;

import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import khora.api.ecs.Scope;
import khora.api.ecs.World;
import khora.api.game.GameContext;
import khora.api.game.Input;
import khora.api.game.Key;
import khora.api.schedule.Frame;
import khora.api.schedule.Phase;
import khora.api.schedule.Schedule;
import khora.api.schedule.SystemBuilder;
import khora.examples.swarm.Data.Hero;

/** The keys that are about the game and not in it: pause, restart, save, load and quit. It sets the schedule's mode. */
final class Session {
    static final String PAUSED = "paused";

    /** The stock heuristic for phases lowers the frame rate in a mode of this name. */
    static final String GAME_OVER = "menu";

    private static final Path QUICK_SAVE = Path.of("swarm.save");
    private static final int NEWS_FRAMES = 150;

    private final GameContext context;
    private final Consumer<World> restart;
    private boolean paused;
    private boolean fullScreen;
    private long frame;

    /** What became of the last save or load. Another thread may write it. */
    private volatile String news = "";

    private volatile long newsUntil;

    Session(GameContext context, Consumer<World> restart) {
        this.context = context;
        this.restart = restart;
    }

    /** Begins a system that rests while the game is paused or over. */
    static SystemBuilder whilePlaying(Schedule schedule, String name) {
        return schedule.system(name).inModes(Schedule.DEFAULT_MODE);
    }

    void schedule(Schedule schedule) {
        schedule.system("session").in(Phase.INPUT).mayRead(Hero.class).runOnce(this::listen);
    }

    private void listen(Frame now, Scope scope) {
        Input input = context.input();
        frame = now.number();
        boolean over = scope.readSingleton(HeroColumn.TYPE).health(0) <= 0;
        paused = !over && paused != (input.wasPressed(now, Key.P) || input.wasPressed(now, Key.SPACE));
        if (input.wasPressed(now, Key.R) || (over && input.wasPressed(now, Key.ENTER))) {
            paused = false;
            context.schedule().post(restart);
        }
        if (input.wasPressed(now, Key.F5)) {
            tell(context.save(QUICK_SAVE), "saved to ");
        }
        if (input.wasPressed(now, Key.F9)) {
            tell(context.load(QUICK_SAVE), "loaded ");
        }
        if (input.wasPressed(now, Key.F11)) {
            fullScreen = !fullScreen;
            context.screen().setFullScreen(fullScreen);
        }
        if (input.wasPressed(now, Key.C)) {
            context.control().calibrate();
        }
        if (input.wasPressed(now, Key.ESCAPE)) {
            context.quit();
        }
        context.schedule().setMode(over ? GAME_OVER : paused ? PAUSED : Schedule.DEFAULT_MODE);
    }

    private void tell(CompletableFuture<Path> outcome, String success) {
        newsUntil = frame + NEWS_FRAMES;
        news = "";
        var _ = outcome.whenComplete(
                (file, failure) -> news = failure == null ? success + file : String.valueOf(failure.getMessage()));
    }

    /** Returns a line for the player, or an empty one. */
    String news() {
        return context.control().isCalibrating() ? "measuring every strategy" : frame < newsUntil ? news : "";
    }
}
