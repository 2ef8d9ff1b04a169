package khora.engine.loop;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import khora.api.spi.IdleBlocker;
import khora.api.spi.Notice;
import khora.engine.agent.AgentRegistry;
import khora.engine.frame.StackTraces;
import khora.engine.plugin.Plugin;
import khora.engine.settings.EngineSetting;
import khora.engine.settings.SettingsStore;
import org.jspecify.annotations.Nullable;

/**
 * Detects a frame that hangs, and logs an alert with the plugin or game code that it is stuck in. Java cannot kill a
 * thread, so reporting it is all that can be done. The frame thread marks each frame; the watchdog's thread checks.
 */
public final class Watchdog {

    private final Duration period;
    private final Supplier<List<Plugin>> plugins;
    private final List<Thread> workers;
    private final BooleanSupplier waitingForDisplay;
    private final SettingsStore settings;
    private final Consumer<Notice> notices;

    /** Null between frames. */
    private volatile @Nullable Thread frameThread;

    private volatile long currentFrame;
    /** Counts the frames, and also the passes of a paused game, which all have one number. */
    private volatile long passes;

    private long lastCheckedPass = -1;
    private long lastReportedPass = -1;
    private int checksInSameFrame;

    /** Creates a watchdog whose {@link #check} will be called once in each period. */
    public Watchdog(
            Duration period,
            Supplier<List<Plugin>> plugins,
            List<Thread> workers,
            BooleanSupplier waitingForDisplay,
            SettingsStore settings,
            Consumer<Notice> notices) {
        this.period = period;
        this.plugins = plugins;
        this.workers = workers;
        this.waitingForDisplay = waitingForDisplay;
        this.settings = settings;
        this.notices = notices;
    }

    void frameStarted(long number) {
        currentFrame = number;
        long next = passes + 1;
        passes = next;
        frameThread = Thread.currentThread();
    }

    void frameEnded() {
        frameThread = null;
    }

    /**
     * Reports the current frame, once, if it has run for too long. Time is measured by counting these calls and not
     * with a clock, so that a process that was suspended does not appear to have hung.
     */
    public void check() {
        long frame = currentFrame;
        long pass = passes;
        // Windows keeps the frame thread while a window is dragged, and Wayland while it is covered. Neither is a hang.
        Thread thread = waitingForDisplay.getAsBoolean() ? null : frameThread;
        checksInSameFrame = thread != null && pass == lastCheckedPass ? checksInSameFrame + 1 : 0;
        lastCheckedPass = pass;
        double limit = settings.current().get(EngineSetting.WATCHDOG);
        if (thread != null && pass != lastReportedPass && checksInSameFrame * period.toMillis() / 1e3 >= limit) {
            lastReportedPass = pass;
            List<Thread> threads =
                    Stream.concat(Stream.of(thread), workers.stream()).toList();
            String message = "frame " + frame + " has been running for over " + limit + " seconds";
            notices.accept(alertForPlugin(threads, message).orElseGet(() -> alertForGame(threads, message)));
        }
    }

    /** Finds the innermost call into a plugin's own classes on any of the threads. */
    private Optional<Notice> alertForPlugin(List<Thread> threads, String message) {
        for (Thread thread : threads) {
            StackTraceElement[] stack = thread.getStackTrace();
            for (StackTraceElement call : stack) {
                for (Plugin plugin : plugins.get()) {
                    if (plugin.code().classNames().contains(call.getClassName())) {
                        String agents = plugin.agents().stream()
                                .map(agent ->
                                        ", with the agent " + agent.profile().name())
                                .collect(joining());
                        return Optional.of(Notice.plugin(
                                Notice.Type.ALERT,
                                plugin.name(),
                                message + ", in this bundle" + agents + StackTraces.format(stack),
                                plugin.file()));
                    }
                }
            }
        }
        return Optional.empty();
    }

    /** Shows the first thread that is not idle. The frame thread is idle too while it waits for a stuck worker. */
    private static Notice alertForGame(List<Thread> threads, String message) {
        Thread stuck = threads.stream()
                .filter(thread -> !(LockSupport.getBlocker(thread) instanceof IdleBlocker))
                .findFirst()
                .orElse(threads.getFirst());
        return Notice.of(Notice.Type.ALERT, AgentRegistry.GAME, message + StackTraces.format(stuck.getStackTrace()));
    }
}
