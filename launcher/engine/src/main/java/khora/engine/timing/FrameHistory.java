package khora.engine.timing;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import khora.api.spi.ScheduleControl;
import khora.engine.agent.AgentRegistry;
import khora.engine.frame.FrameListener;
import khora.engine.frame.FrameStats;
import org.jspecify.annotations.Nullable;

/**
 * The costs of the latest frames and of the run's worst. The frame thread writes them without waiting or allocating.
 * Any thread may read: it takes no lock, and reads again if a frame has ended meanwhile.
 */
public final class FrameHistory implements FrameListener {
    /** Ten seconds at 60 Hz. They are the first rows of the table, used as a ring. */
    static final int LATEST = 600;

    /** They are the rows after those, in no order. */
    static final int WORST = 10;

    /** The table is widened when a frame has more costs than this. */
    private static final int FIRST_WIDTH = 128;

    private final ScheduleControl scheduler;
    private final FrameMarks marks;
    private final UnaryOperator<String> bundleOfAgent;
    private final ScheduleControl.Times systemTaker = this::addSystem;
    private final ScheduleControl.Times ownWorkTaker = (name, _, nanos) -> add(name, FrameCosts.ENGINE, nanos);
    private final StampedLock lock = new StampedLock();
    private FrameTable table = new FrameTable(LATEST + WORST, FIRST_WIDTH);
    private volatile long frames;

    public FrameHistory(ScheduleControl scheduler, FrameMarks marks, UnaryOperator<String> bundleOfAgent) {
        this.scheduler = scheduler;
        this.marks = marks;
        this.bundleOfAgent = bundleOfAgent;
    }

    @Override
    public void frameStarted() {
        marks.frameStarted();
    }

    @Override
    public void frameEnded(FrameStats frame) {
        long stamp = lock.writeLock();
        try {
            table.begin(rowOf(frames), frame);
            marks.frameEnded(table, rowOf(frames));
            add("(before the systems)", FrameCosts.ENGINE, frame.beforeSystemsNanos);
            add("(presenting)", FrameCosts.ENGINE, frame.presentNanos);
            scheduler.takeOwnTimes(ownWorkTaker);
            scheduler.takeSystemTimes(systemTaker);
            keepIfAmongWorst(frame.workNanos);
            frames = frame.number + 1;
        } finally {
            lock.unlockWrite(stamp);
        }
    }

    private static int rowOf(long frame) {
        return (int) (frame % LATEST);
    }

    private void addSystem(String system, @Nullable String agent, long nanos) {
        add(system, agent == null ? AgentRegistry.GAME : bundleOfAgent.apply(agent), nanos);
    }

    private void add(String name, String bundle, long nanos) {
        if (table.isFull(rowOf(frames))) {
            table = table.widened();
        }
        table.addCost(rowOf(frames), name, bundle, nanos);
    }

    /** A row that is not used yet counts as a frame of no work. */
    private void keepIfAmongWorst(long workNanos) {
        int mildest = LATEST;
        for (int row = LATEST + 1; row < LATEST + WORST; row++) {
            mildest = table.workNanos(row) < table.workNanos(mildest) ? row : mildest;
        }
        if (workNanos > table.workNanos(mildest)) {
            table.copyRow(rowOf(frames), table, mildest);
        }
    }

    private <T> T read(Supplier<T> reading) {
        while (true) {
            long stamp = lock.tryOptimisticRead();
            T value = reading.get();
            if (lock.validate(stamp)) {
                return value;
            }
            Thread.onSpinWait();
        }
    }

    /** Returns the number of frames that have ended. */
    public long frames() {
        return frames;
    }

    /** Returns the figures of those frames in a range that are still among the latest. The end is not included. */
    public List<FrameFigures> figures(long first, long end) {
        List<FrameFigures> kept = new ArrayList<>();
        for (long number = Math.max(first, Math.max(0, end - LATEST)); number < end; number++) {
            int row = rowOf(number);
            FrameFigures figures = read(() -> table.figures(row));
            if (figures.number() == number) {
                kept.add(figures);
            }
        }
        return kept;
    }

    /** Returns a frame if it is among the latest or the worst. */
    public Optional<FrameCosts> find(long number) {
        if (number < 0 || number >= frames) {
            return Optional.empty();
        }
        return Optional.of(read(() -> table.costs(rowOf(number))))
                .filter(latest -> latest.figures().number() == number)
                .or(() -> worst().stream()
                        .filter(worst -> worst.figures().number() == number)
                        .findFirst());
    }

    /** Returns the slowest frames of the run, the slowest first. */
    public List<FrameCosts> worst() {
        return IntStream.range(LATEST, LATEST + WORST)
                .mapToObj(row -> read(() -> table.costs(row)))
                .filter(frame -> frame.figures().workNanos() > 0)
                .sorted(Comparator.comparingLong(frame -> -frame.figures().workNanos()))
                .toList();
    }
}
