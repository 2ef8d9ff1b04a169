package khora.engine.inspect;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import khora.api.inspect.Console;
import khora.api.inspect.Monitor;
import khora.api.spi.Extension;
import khora.api.spi.Notice;
import khora.dcc.PeriodicThread;
import khora.dcc.guard.GuardedCaller;
import khora.dcc.guard.QuarantineListener;
import khora.engine.history.TimeRequests;
import khora.engine.recording.RecordingFiles;
import khora.engine.recording.Recordings;
import khora.engine.settings.SettingsStore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Calls each monitor periodically on the thread {@code khora-monitors}, with a console through which it reads and
 * steers the engine.
 */
public final class MonitorRunner implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(MonitorRunner.class);
    private static final Duration PERIOD = Duration.ofMillis(200);

    /** The time limit is generous, because a monitor may have to start a server and no frame waits for it. */
    private static final GuardedCaller.Rules RULES = new GuardedCaller.Rules("monitor", Duration.ofSeconds(1), 10);

    /** How long a bundle's unloading waits for a call. One that takes longer is assumed to hang. */
    private static final Duration UNLOAD_TIMEOUT = Duration.ofSeconds(3);

    private final Supplier<List<Extension<Monitor>>> current;

    /** The monitors that are being called. This object's lock guards it and {@link #closed}. */
    private final Set<Extension<Monitor>> inCall = new HashSet<>();

    private boolean closed;
    private final GuardedCaller<Extension<Monitor>, Boolean> caller;
    private final PeriodicThread thread;

    /** What the consoles read and steer. */
    public record Parts(
            EngineStateJson state,
            WorldReader world,
            SettingsStore settings,
            Recordings recordings,
            RecordingFiles files,
            TimeRequests time) {}

    public MonitorRunner(
            Supplier<List<Extension<Monitor>>> current,
            Parts parts,
            Consumer<Notice> notices,
            QuarantineListener quarantine) {
        this.current = current;
        caller = new GuardedCaller<>(RULES, monitor -> monitor, notices, quarantine);
        thread = new PeriodicThread(
                "khora-monitors",
                PERIOD,
                () -> caller.ask(current.get(), monitor -> {
                    watch(monitor, new MonitorConsole(monitor.settings(), parts));
                    return true;
                }));
    }

    private void watch(Extension<Monitor> monitor, Console console) {
        if (beginCall(monitor)) {
            try {
                monitor.service().watch(console);
            } finally {
                endCall(monitor);
            }
        }
    }

    /** Returns false if the monitor has been removed since its round began. */
    private synchronized boolean beginCall(Extension<Monitor> monitor) {
        return !closed && current.get().contains(monitor) && inCall.add(monitor);
    }

    private synchronized void endCall(Extension<Monitor> monitor) {
        inCall.remove(monitor);
        notifyAll();
    }

    /** Waits for the calls into monitors that are no longer current, so that their bundles can be stopped. Any thread. */
    public synchronized void awaitCallsToRemovedMonitors() throws InterruptedException {
        long deadline = System.nanoTime() + UNLOAD_TIMEOUT.toNanos();
        while (inCall.stream().anyMatch(this::isRemoved) && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        for (Extension<Monitor> hung : inCall.stream().filter(this::isRemoved).toList()) {
            inCall.remove(hung);
            LOG.warn("A call to the monitor of {} does not return, and was left behind", hung.source());
        }
    }

    private boolean isRemoved(Extension<Monitor> monitor) {
        return closed || !current.get().contains(monitor);
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        thread.close();
        try {
            awaitCallsToRemovedMonitors();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        caller.close();
    }
}
