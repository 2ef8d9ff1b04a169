package khora.engine;

import khora.api.game.Cursor;
import khora.api.game.Screen;
import khora.engine.frame.FrameTasks;
import khora.engine.input.InputCollector;
import khora.engine.loop.FrameDisplay;

/**
 * Connects a {@link Display} to the rest of the engine. The display's input goes to the {@link InputCollector}. The
 * game's requests to its {@link Screen} may come from any thread, and reach the display between two frames.
 */
final class DisplayAdapter implements FrameDisplay, Screen {
    private final Display display;
    private final InputCollector input;
    private final InputSink sink;
    private final FrameTasks tasks;

    DisplayAdapter(Display display, InputCollector input, FrameTasks tasks) {
        this.display = display;
        this.input = input;
        sink = new InputAdapter(input);
        this.tasks = tasks;
    }

    @Override
    public void poll() {
        display.poll(sink);
    }

    @Override
    public long present() {
        return display.present();
    }

    @Override
    public double refreshRate() {
        return display.refreshRate();
    }

    @Override
    public boolean isHidden() {
        return display.isHidden();
    }

    @Override
    public void setCursor(Cursor cursor) {
        tasks.post(() -> display.setCursor(cursor));
    }

    @Override
    public void setTitle(String title) {
        String printable = title.replaceAll("\\p{Cntrl}", " ");
        tasks.post(() -> display.setTitle(printable));
    }

    @Override
    public void setSize(int width, int height) {
        tasks.post(() -> display.setSize(width, height));
    }

    @Override
    public void setFullScreen(boolean on) {
        tasks.post(() -> display.setFullScreen(on));
    }

    @Override
    public void setVsync(boolean on) {
        tasks.post(() -> display.setVsync(on));
    }

    @Override
    public int width() {
        return input.state().size().width();
    }

    @Override
    public int height() {
        return input.state().size().height();
    }
}
