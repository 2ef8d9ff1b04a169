package khora.examples.platformer;

import khora.api.ecs.Entity;
import khora.api.game.Cursor;
import khora.api.game.Game;
import khora.api.game.GameContext;
import khora.api.schedule.Schedule;
import khora.examples.platformer.Data.Focus;
import khora.examples.platformer.Data.MenuState;
import khora.examples.platformer.Data.Options;
import khora.examples.platformer.Data.Progress;

/** Lantern Hill: carry the light through three levels, and gather fireflies on the way. This class wires the game together. */
public final class Platformer implements Game {
    static final String TITLE = "title";
    static final String PLAYING = "playing";
    static final String PAUSED = "paused";
    static final String WON = "won";

    // The virtual screen.
    static final int WIDTH = 384;
    static final int HEIGHT = 216;

    static final int STEPS_PER_SECOND = 60;

    @Override
    public void setUp(GameContext game) {
        game.setStepsPerSecond(STEPS_PER_SECOND);
        game.screen().setTitle("Lantern Hill");
        game.screen().setSize(3 * WIDTH, 3 * HEIGHT);
        game.screen().setCursor(Cursor.HIDDEN);

        Controls controls = new Controls(game);
        Sounds sounds = new Sounds(game.audio());
        Levels levels = new Levels();
        Menus menus = new Menus(game, controls, sounds, levels);
        Schedule schedule = game.schedule();
        Movers.schedule(schedule, levels);
        new HeroControl(game.world(), controls, sounds, levels).schedule(schedule);
        new Contacts(sounds, levels).schedule(schedule);
        menus.schedule(schedule);
        sounds.schedule(schedule, game.input());
        schedule.setMode(TITLE);

        CameraFlow camera = new CameraFlow(levels);
        game.world().addFlow(camera);
        game.world().addFlow(new SceneFlow(game, levels, camera));
        game.world().addFlow(new HudFlow(game, controls, menus, levels));
    }

    /** The title has the first level behind it. */
    @Override
    public void populate(GameContext game) {
        game.world().setSingleton(new Options(Language.ENGLISH, 3, 3, false));
        game.world().setSingleton(new MenuState(0, ""));
        game.world().setSingleton(new Progress(0, 0, 0, false, Entity.NONE));
        game.world().setSingleton(new Focus(WIDTH / 2f, Levels.HEIGHT - HEIGHT / 2f));
    }
}
