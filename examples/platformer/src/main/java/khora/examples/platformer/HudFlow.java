package khora.examples.platformer;

import java.util.List;
import java.util.Locale;
import khora.api.ecs.Flow;
import khora.api.ecs.Scope;
import khora.api.game.GameContext;
import khora.api.game.Key;
import khora.api.render.Anchor;
import khora.api.render.DrawList;
import khora.api.render.TextStyle;
import khora.examples.platformer.Data.MenuState;
import khora.examples.platformer.Data.Options;
import khora.examples.platformer.Data.Progress;
import org.jspecify.annotations.Nullable;

/** Draws the count of fireflies, the level's name and hint, and the menus, in the player's language. */
final class HudFlow implements Flow<DrawList> {
    private static final int HUD_LAYER = 10;
    private static final int LINE_HEIGHT = 13;
    private static final int INTRODUCTION_STEPS = 300;

    private static final int CREAM = 0xFFFF_F2D0;
    private static final int GOLD = 0xFFFF_C857;
    private static final int MIST = 0xFFB8_B0D8;
    private static final int SHADOW = 0xD014_1028;

    private static final TextStyle SMALL = Art.FONT.sized(9);
    private static final TextStyle CENTRED =
            SMALL.aligned(TextStyle.Align.CENTRE).wrappedAt(280);
    private static final TextStyle HEADING = Art.FONT.sized(27).aligned(TextStyle.Align.CENTRE);

    private final DrawList list = new DrawList();
    private final GameContext game;
    private final Controls controls;
    private final Menus menus;
    private final Levels levels;

    HudFlow(GameContext game, Controls controls, Menus menus, Levels levels) {
        this.game = game;
        this.controls = controls;
        this.menus = menus;
        this.levels = levels;
    }

    @Override
    public Class<DrawList> viewType() {
        return DrawList.class;
    }

    @Override
    public DrawList project(Scope scope, @Nullable DrawList previous) {
        Progress progress = scope.singleton(Progress.class);
        Options options = scope.singleton(Options.class);
        Language language = options.language();
        String mode = game.schedule().mode();
        list.clear().layer(HUD_LAYER);
        if (scope.isAlive(progress.hero())) {
            list.sprite(Anchor.TOP_LEFT, Art.FIREFLY.at(0), 12, 11);
            write(Anchor.TOP_LEFT, 22, 8, SMALL, CREAM, String.valueOf(progress.fireflies()));
        }
        if (mode.equals(Platformer.PLAYING) && progress.clock() < INTRODUCTION_STEPS) {
            introduce(levels.current(scope).map().properties().text("title", ""), progress.clock(), language);
        } else if (!menus.lines().isEmpty()) {
            list.rectangle(
                    Anchor.TOP_LEFT,
                    0,
                    0,
                    Platformer.WIDTH,
                    Platformer.HEIGHT,
                    mode.equals(Platformer.TITLE) ? 0x3014_1028 : 0xA014_1028);
            write(Anchor.CENTRE, 0, -78, HEADING, GOLD, language.text(mode));
            String below = mode.equals(Platformer.WON)
                    ? "ending"
                    : scope.singleton(MenuState.class).message();
            write(
                    Anchor.CENTRE,
                    0,
                    -46,
                    CENTRED,
                    CREAM,
                    language.text(below).replace("{}", String.valueOf(progress.fireflies())));
            drawMenu(scope.singleton(MenuState.class).line(), options);
        }
        return list;
    }

    /** The level's name and its hint open from the middle, and close again. */
    private void introduce(String level, int clock, Language language) {
        Key key = controls.jump.keys().stream()
                .filter(each -> each.isOnGamepad() == game.input().gamepad(0).isConnected())
                .findFirst()
                .orElse(Key.SPACE);
        String hint = language.text(level + "_hint").replace("{}", language.text(key.name()));
        float half = Math.min(CENTRED.width(hint) / 2 + 12, 6f * Math.min(clock, INTRODUCTION_STEPS - clock));
        list.clip(Anchor.CENTRE, -half, -88, 2 * half, 24 + CENTRED.height(hint));
        list.rectangle(Anchor.TOP_LEFT, 0, 0, Platformer.WIDTH, Platformer.HEIGHT, 0x9014_1028);
        write(Anchor.CENTRE, 0, -83, CENTRED, GOLD, language.text(level));
        write(Anchor.CENTRE, 0, -69, CENTRED, CREAM, hint);
        list.unclip();
    }

    private void drawMenu(int chosen, Options options) {
        List<Menus.Line> lines = menus.lines();
        float top = lines.size() == 1 ? 20 : -24;
        list.rectangle(Anchor.CENTRE, -72, top - 7, 144, lines.size() * LINE_HEIGHT + 9, 0xB014_1028);
        for (int i = 0; i < lines.size(); i++) {
            String label = options.language().text("menu_" + lines.get(i).name().toLowerCase(Locale.ROOT));
            String text = label.replace(
                    "{}", String.valueOf(lines.get(i) == Menus.Line.MUSIC ? options.music() : options.effects()));
            write(Anchor.CENTRE, 0, top + i * LINE_HEIGHT, CENTRED, i == chosen ? GOLD : MIST, text);
            if (i == chosen) {
                list.sprite(Anchor.CENTRE, Art.FIREFLY.at(0), -CENTRED.width(text) / 2 - 10, top + i * LINE_HEIGHT + 3);
            }
        }
    }

    private void write(Anchor anchor, float x, float y, TextStyle style, int colour, String text) {
        float dot = style.size() / SMALL.size();
        list.text(anchor, x, y + dot, style, SHADOW, text);
        list.text(anchor, x, y, style, colour, text);
    }
}
