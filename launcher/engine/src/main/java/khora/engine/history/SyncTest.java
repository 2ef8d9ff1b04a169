package khora.engine.history;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import khora.api.spi.Notice;
import khora.api.spi.ScheduleControl;
import org.jspecify.annotations.Nullable;

/**
 * After each frame, runs the last few again on another number of workers and in other layouts, and compares what each system
 * did. It then puts the world back as the frame left it. Frame thread.
 */
final class SyncTest {
    private record Entry(Keyframe keyframe, KeptFrame frame, SystemOutputs outputs) {}

    private final Rewinder rewinder;
    private final int frames;
    private final int workers;
    private final Consumer<Notice> notices;
    private final Deque<Entry> stretch = new ArrayDeque<>();
    private final Deque<Keyframe> spares = new ArrayDeque<>();
    private @Nullable Keyframe start;
    private @Nullable Keyframe end;
    private @Nullable SystemOutputs outputs;
    private boolean toldOfRestores;
    private volatile boolean failed;

    /** Tests so many frames back, in a run that uses so many of the scheduler's workers. */
    SyncTest(Rewinder rewinder, int frames, int workers, Consumer<Notice> notices) {
        this.rewinder = rewinder;
        this.frames = frames;
        this.workers = workers;
        this.notices = notices;
        rewinder.control.useWorkers(workers);
    }

    boolean hasFailed() {
        return failed;
    }

    /** A stretch cannot reach back past a change that no kept frame holds. */
    void beforeSystems(boolean follows) {
        while (!stretch.isEmpty() && (!follows || stretch.size() >= frames)) {
            spares.add(stretch.removeFirst().keyframe());
        }
        start = rewinder.capture(spares.poll());
        outputs = new SystemOutputs(rewinder);
        rewinder.control.setProbe(outputs);
    }

    void frameEnded(KeptFrame frame) {
        rewinder.control.setProbe(null);
        requireNonNull(outputs).end();
        stretch.add(new Entry(requireNonNull(start), frame, outputs));
        if (frame.repeatable() && !failed) {
            runAgain().ifPresent(finding -> {
                failed = true;
                notices.accept(Notice.of(Notice.Type.SYNC_FAILED, "khora", finding));
            });
        } else if (!frame.repeatable() && !toldOfRestores) {
            toldOfRestores = true;
            notices.accept(Notice.of(
                    Notice.Type.ALERT,
                    "khora",
                    "the sync test leaves out the frames in which the game restores or loads its world"));
        }
    }

    private Optional<String> runAgain() {
        Keyframe present = rewinder.capture(end);
        end = present;
        long hash = rewinder.world.stateHash();
        ScheduleControl control = rewinder.control;
        List<SystemOutputs> again = new ArrayList<>();
        Runnable restoreLayouts = rewinder.hosted.layoutControl().tryOtherLayouts();
        control.useWorkers(workers == 1 ? 2 : 1);
        try {
            rewinder.restore(stretch.getFirst().keyframe());
            rewinder.repeat(stretch.stream().map(Entry::frame).toList(), _ -> {
                again.add(new SystemOutputs(rewinder));
                control.setProbe(again.getLast());
            });
            again.getLast().end();
            Optional<String> finding = new SyncComparison(rewinder::ownerOf)
                    .firstDifference(stretch.stream().map(Entry::outputs).toList(), again);
            return finding.isPresent() || rewinder.world.stateHash() == hash
                    ? finding
                    : Optional.of(
                            "by step " + rewinder.world.step()
                                    + " the two runs have the same values, but their rows or free ids in another order. Look for a sort, a spawn or a despawn that follows a hash set or a clock");
        } finally {
            control.setProbe(null);
            control.useWorkers(workers);
            restoreLayouts.run();
            rewinder.restore(present);
        }
    }
}
