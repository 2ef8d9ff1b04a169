package khora.examples.platformer;

import khora.api.game.Action;
import khora.api.game.GameContext;
import khora.api.game.Key;

/** The game's actions. A player rebinds them in the settings, as in {@code actions.jump = ["K", "PAD_B"]}. */
final class Controls {
    final Action left;
    final Action right;
    final Action up;
    final Action down;
    final Action jump;
    final Action confirm;
    final Action pause;

    Controls(GameContext game) {
        left = game.action("left", Key.LEFT, Key.A, Key.PAD_LEFT, Key.PAD_LEFT_STICK_LEFT);
        right = game.action("right", Key.RIGHT, Key.D, Key.PAD_RIGHT, Key.PAD_LEFT_STICK_RIGHT);
        up = game.action("up", Key.UP, Key.W, Key.PAD_UP, Key.PAD_LEFT_STICK_UP);
        down = game.action("down", Key.DOWN, Key.S, Key.PAD_DOWN, Key.PAD_LEFT_STICK_DOWN);
        jump = game.action("jump", Key.SPACE, Key.UP, Key.W, Key.PAD_A);
        confirm = game.action("confirm", Key.ENTER, Key.SPACE, Key.PAD_A);
        pause = game.action("pause", Key.ESCAPE, Key.P, Key.PAD_START);
    }
}
