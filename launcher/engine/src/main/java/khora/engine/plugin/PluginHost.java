package khora.engine.plugin;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import khora.api.game.Game;
import khora.api.spi.Notice;
import khora.dcc.Ticker;
import org.jspecify.annotations.Nullable;

/** Hosts the game's bundle and the plugins, and watches the plugin folder on a thread of its own. */
public final class PluginHost implements AutoCloseable {
    /** Two scans must agree, so a change takes effect within about three of these. */
    private static final Duration SCAN_PERIOD = Duration.ofMillis(50);

    private final Container container;
    private final Deployer deployer;
    private volatile List<PluginStatus> statuses = List.of();
    private @Nullable FolderScanner folder;
    private @Nullable Ticker watcher;

    public PluginHost(Socket socket, Consumer<Notice> notices) throws IOException {
        container = new Container();
        deployer = new Deployer(container, socket, notices);
    }

    /** Installs a game as a bundle, so that plugins can import its types, and makes an instance of it. */
    public Game loadGame(Path jar) throws Rejection, InterruptedException {
        BundleFile file = BundleFile.read(jar);
        String className = file.header(Game.MANIFEST_HEADER);
        if (className == null) {
            throw new Rejection("its manifest has no " + Game.MANIFEST_HEADER + " header to name the game's class");
        }
        try {
            Class<?> type = container.start(file.requireBundle()).loadClass(className.strip());
            if (!Game.class.isAssignableFrom(type)) {
                throw new Rejection(className + " does not implement " + Game.class.getName());
            }
            return type.asSubclass(Game.class).getConstructor().newInstance();
        } catch (InvocationTargetException e) {
            throw new Rejection("the constructor of " + className + " threw " + e.getCause(), e);
        } catch (ReflectiveOperationException | LinkageError e) {
            throw new Rejection(
                    className + " must be a public class with a public constructor without arguments: " + e, e);
        }
    }

    /** Loads the stock bundles and what is in the plugin folder now, on the caller's thread. */
    public void loadPlugins(@Nullable Path stockFolder, @Nullable Path pluginFolder) throws InterruptedException {
        if (stockFolder != null) {
            new FolderScanner(stockFolder).scan().forEach(change -> deployer.offer(change.file(), true));
        }
        folder = pluginFolder == null ? null : new FolderScanner(pluginFolder);
        update();
    }

    /** Keeps following the plugin folder. */
    public void watch() {
        watcher = new Ticker("khora-plugins", SCAN_PERIOD, () -> {
            try {
                update();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
    }

    private void update() throws InterruptedException {
        for (FolderScanner.Change change : folder == null ? List.<FolderScanner.Change>of() : folder.scan()) {
            if (change.exists()) {
                deployer.offer(change.file(), false);
            } else {
                deployer.withdraw(change.file());
            }
        }
        deployer.reconcile();
        statuses = deployer.statuses();
    }

    /** Returns the bundles that run or were rejected. Any thread. */
    public List<PluginStatus> statuses() {
        return statuses;
    }

    /** Stops following the folder, so that nothing more is swapped. */
    public void stopWatching() {
        if (watcher != null) {
            watcher.close();
        }
    }

    @Override
    public void close() {
        stopWatching();
        container.close();
    }
}
