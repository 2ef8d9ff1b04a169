package khora.engine.report;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** A run's figures, in all and by segment, in bounded memory. Frame thread only. */
public final class Statistics {
    private static final int MAX_SEGMENTS = 1000;

    private final Tally whole = new Tally();
    private final Tally segment = new Tally();
    private final Deque<Tally.Summary> finished = new ArrayDeque<>();
    private final AllocationMeter allocation;
    private long failedFrames;

    public Statistics(List<Thread> workers) {
        this.allocation = new AllocationMeter(workers);
    }

    public void add(FrameRecord frame) {
        whole.add(frame);
        segment.add(frame);
        failedFrames += frame.failed ? 1 : 0;
        allocation.endFrame();
    }

    /** Begins a new segment, unless the current one has no frame yet. */
    public void split(String cause) {
        if (segment.frames() > 0) {
            if (finished.size() == MAX_SEGMENTS) {
                finished.removeFirst();
            }
            finished.addLast(segment.summary());
            segment.restart(cause);
        }
    }

    Tally.Summary whole() {
        return whole.summary();
    }

    List<Tally.Summary> segments() {
        List<Tally.Summary> all = new ArrayList<>(finished);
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
