package khora.engine.game;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import khora.api.game.Cursor;
import khora.api.game.Screen;

/**
 * The screen as one version of a game sees it. What a {@code setUp} asks for is passed on only if the last version's
 * asked for something else, so a reload does not undo what the player has done with the window since.
 */
final class GameScreen implements Screen {
    private final Screen screen;
    private final Executor requests;
    private final Map<String, Object> askedBefore;
    private final Map<String, Object> askedInSetUp = new ConcurrentHashMap<>();
    private volatile boolean settingUp = true;

    GameScreen(Screen screen, Executor requests, Map<String, Object> askedBefore) {
        this.screen = screen;
        this.requests = requests;
        this.askedBefore = askedBefore;
    }

    void setUpEnded() {
        settingUp = false;
    }

    /** Returns the last value that the set-up gave each property. */
    Map<String, Object> askedInSetUp() {
        return askedInSetUp;
    }

    private void request(String property, Object value, Runnable change) {
        if (settingUp && askedInSetUp.put(property, value) == null && value.equals(askedBefore.get(property))) {
            return;
        }
        requests.execute(change);
    }

    @Override
    public void setTitle(String title) {
        request("title", title, () -> screen.setTitle(title));
    }

    @Override
    public void setSize(int width, int height) {
        if (width < 1 || height < 1 || width > MAX_SIZE || height > MAX_SIZE) {
            throw new IllegalArgumentException(
                    "A screen has 1 to " + MAX_SIZE + " points a side, not " + width + " by " + height + ".");
        }
        request("size", List.of(width, height), () -> screen.setSize(width, height));
    }

    @Override
    public void setFullScreen(boolean on) {
        request("full screen", on, () -> screen.setFullScreen(on));
    }

    @Override
    public void setVsync(boolean on) {
        request("vsync", on, () -> screen.setVsync(on));
    }

    @Override
    public void setCursor(Cursor cursor) {
        request("cursor", requireNonNull(cursor, "The cursor is null."), () -> screen.setCursor(cursor));
    }

    @Override
    public int width() {
        return screen.width();
    }

    @Override
    public int height() {
        return screen.height();
    }
}
