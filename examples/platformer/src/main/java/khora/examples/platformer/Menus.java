package khora.examples.platformer;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import khora.api.ecs.World;
import khora.api.game.Action;
import khora.api.game.GameContext;
import khora.api.game.InputEvent;
import khora.api.game.Key;
import khora.api.schedule.Frame;
import khora.api.schedule.Schedule;
import khora.examples.platformer.Data.MenuState;
import khora.examples.platformer.Data.Options;
import khora.examples.platformer.Data.Progress;

/** The title, the pause and the end, and all that leads from one of the game's modes to another. */
final class Menus {
    /** A line of a menu. Its text goes by its name. */
    enum Line {
        PLAY,
        CONTINUE,
        RESUME,
        SAVE,
        LANGUAGE,
        MUSIC,
        EFFECTS,
        TITLE,
        QUIT
    }

    private static final Map<String, List<Line>> LINES = Map.of(
            Platformer.TITLE, List.of(Line.PLAY, Line.CONTINUE, Line.LANGUAGE, Line.MUSIC, Line.EFFECTS, Line.QUIT),
            Platformer.PAUSED, List.of(Line.RESUME, Line.SAVE, Line.LANGUAGE, Line.MUSIC, Line.EFFECTS, Line.TITLE),
            Platformer.WON, List.of(Line.TITLE));

    private final GameContext game;
    private final Controls controls;
    private final Sounds sounds;
    private final Levels levels;

    Menus(GameContext game, Controls controls, Sounds sounds, Levels levels) {
        this.game = game;
        this.controls = controls;
        this.sounds = sounds;
        this.levels = levels;
    }

    /** Returns the lines of the menu that is open; none during play. */
    List<Line> lines() {
        return LINES.getOrDefault(game.schedule().mode(), List.of());
    }

    void schedule(Schedule schedule) {
        Movers.playing(schedule, "pause and go on").runExclusive(this::watchPlay);
        schedule.system("menu")
                .inModes(Platformer.TITLE, Platformer.PAUSED, Platformer.WON)
                .runExclusive(this::useMenu);
    }

    private void watchPlay(Frame frame, World world) {
        Progress progress = world.singleton(Progress.class);
        boolean playerLeft = game.input().events(frame).stream()
                .anyMatch(event -> event.kind() == InputEvent.Kind.FOCUS_LOST
                        || event.kind() == InputEvent.Kind.GAMEPAD_DISCONNECTED);
        if (progress.levelDone() && progress.level() + 1 >= levels.count()) {
            open(world, Platformer.WON);
        } else if (progress.levelDone()) {
            sounds.play(sounds.door);
            levels.enter(world, progress.level() + 1, progress.fireflies());
            save();
        } else if (controls.pause.wasPressed(frame) || playerLeft) {
            open(world, Platformer.PAUSED);
        }
    }

    private void open(World world, String mode) {
        world.setSingleton(new MenuState(0, ""));
        game.schedule().setMode(mode);
    }

    private void useMenu(Frame frame, World world) {
        List<Line> lines = lines();
        int line = world.singleton(MenuState.class).line();
        int moved = strokes(frame, controls.down) - strokes(frame, controls.up);
        int turned = strokes(frame, controls.right) - strokes(frame, controls.left);
        if (moved != 0) {
            world.setSingleton(new MenuState(Math.floorMod(line + moved, lines.size()), ""));
            sounds.play(sounds.blip);
        } else if (turned != 0) {
            adjust(world, lines.get(line), turned);
        } else if (controls.confirm.wasPressed(frame)) {
            choose(world, lines.get(line));
        } else if (controls.pause.wasPressed(frame) && lines.contains(Line.RESUME)) {
            choose(world, Line.RESUME);
        } else if (game.input().gamepad(0).wasReleased(frame, Key.PAD_BACK)) {
            // This works on any line, for a player who cannot read the menu.
            adjust(world, Line.LANGUAGE, 1);
        }
    }

    /** Counts presses and repeats, so that a key that is held runs through the menu. */
    private int strokes(Frame frame, Action action) {
        return (int) game.input().events(frame).stream()
                .filter(event -> action.keys().stream().anyMatch(event::isPressOrRepeatOf))
                .count();
    }

    private void adjust(World world, Line line, int by) {
        Options old = world.singleton(Options.class);
        if (line == Line.LANGUAGE || line == Line.MUSIC || line == Line.EFFECTS) {
            world.setSingleton(new Options(
                    line == Line.LANGUAGE ? old.language().next() : old.language(),
                    Math.floorMod(old.music() + (line == Line.MUSIC ? by : 0), Sounds.MAX_VOLUME + 1),
                    Math.floorMod(old.effects() + (line == Line.EFFECTS ? by : 0), Sounds.MAX_VOLUME + 1),
                    true));
            sounds.play(sounds.blip);
        }
    }

    private void choose(World world, Line line) {
        switch (line) {
            case PLAY -> {
                levels.enter(world, 0, 0);
                open(world, Platformer.PLAYING);
            }
            case CONTINUE -> load(world);
            case RESUME -> open(world, Platformer.PLAYING);
            case SAVE -> {
                save();
                open(world, Platformer.PLAYING);
            }
            case LANGUAGE, MUSIC, EFFECTS -> adjust(world, line, 1);
            case TITLE -> {
                Levels.clear(world);
                open(world, Platformer.TITLE);
            }
            case QUIT -> game.quit();
        }
    }

    /** The engine logs a save that fails. */
    private void save() {
        var _ = game.save(saveFile());
    }

    /** Asking the disk whether there is a save would be something that no trace holds. The outcome of a load is in it. */
    private void load(World world) {
        Options current = world.singleton(Options.class);
        var _ = game.load(saveFile()).whenComplete((_, failure) -> {
            if (failure != null) {
                world.setSingleton(
                        new MenuState(world.singleton(MenuState.class).line(), "no_save"));
            } else if (current.chosen()) {
                world.setSingleton(current);
            }
        });
    }

    private Path saveFile() {
        return game.dataFolder().resolve("progress.sav");
    }
}
