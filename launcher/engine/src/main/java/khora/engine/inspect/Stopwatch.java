package khora.engine.inspect;

import java.util.concurrent.atomic.AtomicReference;
import khora.api.schedule.Profiler;
import khora.engine.report.Flight;
import khora.engine.report.FrameRecord;
import khora.scheduler.Scheduler;
import org.jspecify.annotations.Nullable;

/**
 * Times a frame's pieces when a monitor or Flight Recorder wants that, and is out of the way otherwise. A monitor
 * brings its own blank sheet, so the frame allocates nothing for it.
 */
public final class Stopwatch implements Profiler {
    private final Scheduler scheduler;
    private final AtomicReference<@Nullable Spans> blank = new AtomicReference<>();
    private volatile @Nullable Spans latest;
    private @Nullable Spans sheet;
    private @Nullable Flight flight;

    public Stopwatch(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    /** Returns the frame that was last timed, and asks for the next. Any thread. */
    @Nullable
    Spans exchange() {
        if (blank.get() == null) {
            blank.set(new Spans(scheduler.workers()));
        }
        return latest;
    }

    /** Frame thread. */
    public void beginFrame() {
        sheet = blank.get() == null ? null : blank.getAndSet(null);
        if (flight == null && Flight.isAvailable()) {
            flight = new Flight(scheduler.workers());
        }
        boolean recorded = flight != null && flight.beginFrame();
        scheduler.setProfiler(sheet != null || recorded ? this : null);
    }

    @Override
    public void begin(int worker) {
        if (flight != null) {
            flight.beginSystem(worker);
        }
        if (sheet != null) {
            sheet.begin(worker);
        }
    }

    @Override
    public void end(int worker, String system, int chunk) {
        if (sheet != null) {
            sheet.end(worker, system, chunk);
        }
        if (flight != null) {
            flight.endSystem(worker, system, chunk);
        }
    }

    /** Frame thread. */
    public void endFrame(long number, FrameRecord record) {
        if (sheet != null) {
            sheet.finish(number, record);
            latest = sheet;
        }
        if (flight != null) {
            flight.endFrame(number, record);
        }
    }
}
