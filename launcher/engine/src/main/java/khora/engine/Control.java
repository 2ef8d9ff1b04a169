package khora.engine;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import khora.api.spi.Notice;
import khora.dcc.ControlCore;
import khora.dcc.SensorPoller;
import khora.dcc.Ticker;

/** The DCC and the sensors, each on its own thread and on the real clock. */
final class Control implements AutoCloseable {
    private static final Duration TICK = Duration.ofMillis(50);

    /** Heat and charge change slowly, and reading them can take a kernel driver milliseconds. */
    private static final Duration SENSOR_PERIOD = Duration.ofMillis(500);

    final ControlCore core;
    final SensorPoller sensors;

    private volatile List<Ticker> threads = List.of();

    Control(EngineBuilder settings, Consumer<Notice> notices) {
        core = new ControlCore(settings.fps, settings.stepsPerSecond, notices);
        sensors = new SensorPoller(settings.sensorRoot, notices);
    }

    void start() {
        long origin = System.nanoTime();
        threads = List.of(
                new Ticker("khora-sensors", SENSOR_PERIOD, () -> core.setReadings(sensors.poll())),
                new Ticker("khora-dcc", TICK, () -> core.tick((System.nanoTime() - origin) / 1e9)));
    }

    void awaitCallsInProgress() throws InterruptedException {
        for (Ticker thread : threads) {
            thread.awaitTickInProgress();
        }
    }

    @Override
    public void close() {
        threads.forEach(Ticker::close);
    }
}
