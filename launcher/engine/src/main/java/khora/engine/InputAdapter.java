package khora.engine;

import khora.api.game.Key;
import khora.engine.input.InputCollector;

/** Shows the engine's collector of input to displays and embedders. */
record InputAdapter(InputCollector input) implements InputSink {
    @Override
    public void key(Key key, boolean down) {
        input.key(key, down);
    }

    @Override
    public void mouse(float x, float y) {
        input.mouse(x, y);
    }

    @Override
    public void wheel(float notches) {
        input.wheel(notches);
    }

    @Override
    public void type(int codePoint) {
        input.type(codePoint);
    }

    @Override
    public void quit() {
        input.quit();
    }

    @Override
    public void repeat(Key key) {
        input.repeat(key);
    }

    @Override
    public void connectGamepad(int number, String name) {
        input.connectGamepad(number, name);
    }

    @Override
    public void disconnectGamepad(int number) {
        input.disconnectGamepad(number);
    }

    @Override
    public void gamepadKey(int number, Key key, float amount) {
        input.gamepadKey(number, key, amount);
    }

    @Override
    public void focus(boolean focused) {
        input.focus(focused);
    }
}
