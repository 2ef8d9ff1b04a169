package khora.engine.inspect;

import java.nio.file.Path;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import khora.api.control.AgentMode;
import khora.api.inspect.Console;
import khora.api.inspect.TimeControl;
import khora.api.settings.Settings;
import khora.api.spi.Injection;
import khora.api.spi.WorldBrowser;
import khora.formats.json.Json;

/** The console of one monitor. */
record MonitorConsole(Settings settings, MonitorRunner.Parts parts) implements Console {
    @Override
    public String state(long firstFrame, long firstEvent) {
        return parts.state().toJson(firstFrame, firstEvent);
    }

    @Override
    public Optional<String> frame(long number) {
        return parts.state().frames().find(number).map(frame -> Json.line(frame::write));
    }

    @Override
    public CompletableFuture<String> entities(
            List<String> with, List<String> without, String name, int from, int limit) {
        WorldBrowser.Filter filter = new WorldBrowser.Filter(List.copyOf(with), List.copyOf(without), name);
        return parts.world().read(new PageOfEntities(filter, from, limit), EntityJson::page);
    }

    @Override
    public CompletableFuture<String> entity(long id) {
        return parts.world()
                .read(
                        browser -> Optional.of(browser.entity(id)
                                .orElseThrow(() -> new NoSuchElementException("No entity with the id " + (int) id + "v"
                                        + (id >>> Integer.SIZE) + " is alive."))),
                        EntityJson::entity);
    }

    @Override
    public CompletableFuture<String> singletons() {
        return parts.world().read(browser -> Optional.of(browser.singletons()), EntityJson::singletons);
    }

    @Override
    public CompletableFuture<Void> edit(long entity, String field, String value) {
        return parts.time().edit(new Injection.Edit(entity, field, value));
    }

    @Override
    public TimeControl time() {
        return parts.time();
    }

    @Override
    public void setMode(String agent, AgentMode mode) {
        parts.settings().overrideMode(agent, mode);
    }

    @Override
    public void setEnabled(String bundle, boolean enabled) {
        parts.settings().overrideEnabled(bundle, enabled);
    }

    @Override
    public CompletableFuture<Path> startTrace() {
        return parts.recordings().trace().start(parts.files().next(".trace"));
    }

    @Override
    public CompletableFuture<Path> stopTrace() {
        return parts.recordings().trace().stop();
    }

    @Override
    public CompletableFuture<Path> startCapture() {
        return parts.recordings().capture().start(parts.files().next(".toml"));
    }

    @Override
    public CompletableFuture<Path> stopCapture() {
        return parts.recordings().capture().stop();
    }
}
