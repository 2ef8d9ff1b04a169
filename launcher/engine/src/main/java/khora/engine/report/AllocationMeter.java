package khora.engine.report;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;

/**
 * Measures what the frame thread and the workers allocate in the second half of a run whose length is not known in
 * advance. It keeps readings at even intervals; when there is no room for more, every other one is dropped.
 */
final class AllocationMeter {
    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final long[] workerIds;
    private final long[] readings = new long[1024];
    private long interval = 1;
    private long frames;
    private long latest;

    AllocationMeter(List<Thread> workers) {
        workerIds = workers.stream().mapToLong(Thread::threadId).toArray();
        readings[0] = latest = read();
    }

    /** Called on the frame thread at the end of each frame. */
    void endFrame() {
        latest = read();
        if (++frames % interval != 0) {
            return;
        }
        if (frames / interval == readings.length) {
            for (int i = 0; i < readings.length / 2; i++) {
                readings[i] = readings[2 * i];
            }
            interval *= 2;
        }
        readings[(int) (frames / interval)] = latest;
    }

    private long read() {
        long bytes = threads.getCurrentThreadAllocatedBytes();
        for (long id : workerIds) {
            bytes += threads.getThreadAllocatedBytes(id);
        }
        return bytes;
    }

    /** Returns NaN if the JVM does not count, as for a virtual thread. */
    double bytesPerFrame() {
        int middle = (int) (frames / 2 / interval);
        return threads.getCurrentThreadAllocatedBytes() < 0
                ? Double.NaN
                : (double) (latest - readings[middle]) / (frames - middle * interval);
    }
}
