package khora.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import khora.api.game.Key;

/** A display whose user does what a test says, before the next frame. */
final class ScriptedDisplay extends MemoryDisplay {
    private final List<Consumer<Controls>> script = new ArrayList<>();
    String title = "";

    void then(Consumer<Controls> action) {
        script.add(action);
    }

    void key(Key key, boolean down) {
        then(controls -> controls.key(key, down));
    }

    @Override
    public void poll(Controls controls) {
        script.forEach(action -> action.accept(controls));
        script.clear();
    }

    @Override
    public void setTitle(String text) {
        title = text;
    }
}
