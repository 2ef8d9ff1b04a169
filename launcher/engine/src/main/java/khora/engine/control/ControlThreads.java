package khora.engine.control;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import khora.api.control.Metric;
import khora.api.spi.Notice;
import khora.api.spi.UsageExchange;
import khora.dcc.ControlCore;
import khora.dcc.PeriodicThread;
import khora.dcc.SensorPoller;
import khora.dcc.analysis.LayoutAdvisorRunner;
import khora.dcc.guard.QuarantineListener;
import khora.dcc.link.ControlSnapshot;
import khora.engine.settings.Configuration;
import khora.engine.settings.EngineSetting;

/** Owns the DCC, the layout advisors and the sensors, and the two threads that tick them on the real clock. */
public final class ControlThreads implements AutoCloseable {
    /** A thread waits for one call into a plugin for at most its period divided by this. */
    private static final int CALL_TIMEOUT_DIVISOR = 5;

    private final ControlCore core;
    private final SensorPoller sensors;
    private final LayoutAdvisorRunner advisors;
    private final OptionalDouble forcedFps;
    private final Duration tickPeriod;
    private final Duration sensorPeriod;
    private volatile List<PeriodicThread> threads = List.of();
    private volatile ControlSnapshot snapshot = ControlSnapshot.EMPTY;
    private volatile double memoryPressure = Double.NaN;

    /**
     * Creates the parts, and starts no thread yet.
     *
     * @param forcedFps a frame rate that wins over the settings, also after they are edited
     */
    public ControlThreads(
            Configuration settings,
            OptionalDouble forcedFps,
            int stepsPerSecond,
            Path sensorRoot,
            Duration sensorPeriod,
            Consumer<Notice> notices,
            QuarantineListener quarantine) {
        this.forcedFps = forcedFps;
        this.sensorPeriod = sensorPeriod;
        tickPeriod = Duration.ofNanos(Math.round(1e9 / settings.get(EngineSetting.DCC_RATE)));
        Duration callTimeout = tickPeriod.dividedBy(CALL_TIMEOUT_DIVISOR);
        core = new ControlCore(settings.controlSettings(forcedFps), stepsPerSecond, callTimeout, notices, quarantine);
        advisors = new LayoutAdvisorRunner(callTimeout, notices, quarantine);
        sensors = new SensorPoller(sensorRoot, sensorPeriod.dividedBy(CALL_TIMEOUT_DIVISOR), notices, quarantine);
    }

    public void start(UsageExchange usage) {
        long origin = System.nanoTime();
        threads = List.of(
                new PeriodicThread("khora-sensors", sensorPeriod, () -> readSensors(secondsSince(origin))),
                new PeriodicThread("khora-dcc", tickPeriod, () -> {
                    core.tick(secondsSince(origin));
                    snapshot = core.snapshot();
                    advisors.consult(usage);
                }));
    }

    private static double secondsSince(long originNanos) {
        return (System.nanoTime() - originNanos) / 1e9;
    }

    private void readSensors(double seconds) {
        Map<Metric, Double> readings = sensors.poll(seconds);
        core.setReadings(readings);
        memoryPressure = readings.getOrDefault(Metric.MEMORY_PRESSURE, Double.NaN);
    }

    public ControlCore core() {
        return core;
    }

    public LayoutAdvisorRunner advisors() {
        return advisors;
    }

    public SensorPoller sensors() {
        return sensors;
    }

    /** Passes edited settings to the DCC. Any thread. */
    public void configure(Configuration settings) {
        core.setSettings(settings.controlSettings(forcedFps));
    }

    /** Returns the latest reading of memory pressure, or NaN if no sensor has one. Any thread. */
    public double memoryPressure() {
        return memoryPressure;
    }

    /** Returns the DCC's state as of its last tick. Any thread. */
    public ControlSnapshot snapshot() {
        return snapshot;
    }

    /** Waits for the ticks that are under way, after which the threads call no extension that was removed earlier. */
    public void awaitCallsInProgress() throws InterruptedException {
        for (PeriodicThread thread : threads) {
            thread.awaitTickInProgress();
        }
    }

    @Override
    public void close() {
        threads.forEach(PeriodicThread::close);
        core.close();
        sensors.close();
        advisors.close();
    }
}
