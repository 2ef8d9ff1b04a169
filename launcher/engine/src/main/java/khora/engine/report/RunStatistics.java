package khora.engine.report;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import khora.engine.frame.FrameListener;
import khora.engine.frame.FrameStats;

/**
 * The statistics of a run, as a whole and by segment. A new segment begins when a plugin or a setting changes, so that
 * the report shows the effect of each change. Frame thread.
 */
public final class RunStatistics implements FrameListener {
    /** Beyond this number the oldest segments are dropped, which bounds the memory of a long run. */
    private static final int MAX_SEGMENTS = 1000;

    private final FrameAccumulator whole = new FrameAccumulator();
    private final FrameAccumulator segment = new FrameAccumulator();
    private final Deque<FrameAccumulator.Summary> finished = new ArrayDeque<>();
    private final AllocationMeter allocation;
    private long failedFrames;
    private boolean paused;

    public RunStatistics(List<Thread> workers) {
        this.allocation = new AllocationMeter(workers);
    }

    @Override
    public void frameEnded(FrameStats frame) {
        whole.add(frame, paused);
        segment.add(frame, paused);
        paused = false;
        failedFrames += frame.failed ? 1 : 0;
        allocation.endFrame();
    }

    @Override
    public void paused() {
        paused = true;
    }

    /** Begins a new segment, unless the current one has no frame yet. Of the changes during a pause, the last is the cause. */
    public void beginSegment(String cause) {
        if (segment.frames() > 0) {
            if (finished.size() == MAX_SEGMENTS) {
                finished.removeFirst();
            }
            finished.addLast(segment.summary());
            segment.restart(cause);
        } else if (paused) {
            segment.restart(cause);
        }
    }

    FrameAccumulator.Summary whole() {
        return whole.summary();
    }

    List<FrameAccumulator.Summary> segments() {
        List<FrameAccumulator.Summary> all = new ArrayList<>(finished);
        if (segment.frames() > 0) {
            all.add(segment.summary());
        }
        return all;
    }

    long failedFrames() {
        return failedFrames;
    }

    double allocatedBytesPerFrame() {
        return allocation.bytesPerFrame();
    }
}
