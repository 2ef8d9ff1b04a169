package khora.engine.history;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import khora.api.spi.Notice;
import khora.engine.history.KeptFrame.Conditions;
import org.jspecify.annotations.Nullable;

/**
 * The last seconds of a run: what each frame took from outside, and now and then a keyframe. Any step in between is reached by
 * restoring the keyframe before it and running frames again. Frame thread.
 *
 * <p>Keyframes lie as close together as the memory allows, so a small world has one for every frame. One is also taken whenever
 * the world may have changed in a way that no kept frame holds: by posted work, a write between frames, a load, a restore, or a change of code.
 */
final class History {
    /** Fewer keyframes than this would be so large that each missed a frame, and lie so far apart that going to a step took seconds. */
    private static final int MIN_KEYFRAMES = 16;

    /** An entity takes at least this in a snapshot, and a kept frame about that. */
    private static final int MIN_ENTITY_BYTES = 20;

    private static final int FRAME_BYTES = 256;

    /** The part of the memory that regular keyframes are planned to fill. The rest is for the others, and for growth. */
    private static final double PLANNED_SHARE = 0.8;

    /** A frame and the keyframe from before its systems, if it has one. The moment at which the present was left has no frame. */
    record Entry(
            long step,
            @Nullable Keyframe keyframe,
            @Nullable KeptFrame frame) {
        long endStep() {
            return frame == null ? step : step + frame.inputs().steps();
        }

        long bytes() {
            return FRAME_BYTES + (keyframe == null ? 0 : keyframe.bytes);
        }
    }

    private final Rewinder rewinder;
    private final double seconds;
    private final long maxBytes;
    private final Consumer<Notice> notices;

    /** Oldest first. The first one has a keyframe. */
    private final List<Entry> entries = new ArrayList<>();

    private long bytes;
    private long keyframeBytes;
    private @Nullable Keyframe spare;
    private @Nullable Keyframe ofThisFrame;
    private long stepOfLastKeyframe;
    private int framesSinceKeyframe;

    /** The count of entities at which keyframes were given up, or 0 while they are taken. */
    private int givenUpAt;

    /** While the world is in the past: how many entries lead up to it, and the steps of the last that have run. */
    private int entriesRun;

    private int stepsRunOfLast;

    History(Rewinder rewinder, double seconds, long maxBytes, Consumer<Notice> notices) {
        this.rewinder = rewinder;
        this.seconds = seconds;
        this.maxBytes = maxBytes;
        this.notices = notices;
    }

    boolean isEmpty() {
        return entries.isEmpty();
    }

    long firstStep() {
        return entries.getFirst().step();
    }

    long lastStep() {
        return entries.getLast().endStep();
    }

    private long keptSteps() {
        return (long) Math.ceil(seconds * rewinder.scheduler.stepsPerSecond());
    }

    /** Takes a keyframe if one is due, or if the world does not follow from the frames so far. */
    void beforeSystems(boolean follows) {
        dropIfTheWorldHasJumped();
        long spacing = (long) Math.ceil(keyframeBytes * keptSteps() / (maxBytes * PLANNED_SHARE));
        boolean due = rewinder.world.step() - stepOfLastKeyframe >= Math.max(1, spacing)
                || framesSinceKeyframe > 4 * spacing + 4;
        ofThisFrame = due || !follows || isEmpty() ? tryToCapture() : null;
    }

    /** A load or a restore that changes the step starts the history anew. */
    void dropIfTheWorldHasJumped() {
        if (!isEmpty() && lastStep() != rewinder.world.step()) {
            dropFrom(0);
        }
    }

    private @Nullable Keyframe tryToCapture() {
        int entities = rewinder.world.entityCount();
        if (givenUpAt > 0 && entities >= givenUpAt * 3L / 4) {
            return null;
        }
        if ((long) entities * MIN_ENTITY_BYTES * MIN_KEYFRAMES > maxBytes) {
            return giveUp(tooLarge((long) entities * MIN_ENTITY_BYTES));
        }
        // A keyframe that has only been growing on paper, with objects that were copied again and again, is not used
        // again.
        Keyframe reused = spare != null && spare.bytes <= keyframeBytes * 5 / 4 ? spare : null;
        spare = null;
        Keyframe keyframe;
        try {
            keyframe = rewinder.capture(reused);
        } catch (IllegalStateException e) {
            return giveUp(String.valueOf(e.getMessage()));
        }
        keyframeBytes = reused == null ? keyframe.bytes : keyframeBytes;
        if (keyframeBytes * MIN_KEYFRAMES > maxBytes) {
            return giveUp(tooLarge(keyframeBytes));
        }
        givenUpAt = 0;
        stepOfLastKeyframe = rewinder.world.step();
        framesSinceKeyframe = 0;
        return keyframe;
    }

    private String tooLarge(long size) {
        return "a copy of the world takes at least " + (size >> 10) + " KiB, and " + MIN_KEYFRAMES + " must fit in "
                + (maxBytes >> 20) + " MiB. Raise history.memory_mb, and -Xmx to four times that";
    }

    private @Nullable Keyframe giveUp(String reason) {
        dropFrom(0);
        spare = null;
        givenUpAt = Math.max(1, rewinder.world.entityCount());
        notices.accept(Notice.of(Notice.Type.ALERT, "khora", "no history is kept: " + reason));
        return null;
    }

    void frameEnded(KeptFrame frame) {
        framesSinceKeyframe++;
        add(new Entry(frame.firstStep(), ofThisFrame, frame));
        ofThisFrame = null;
        dropIfTheWorldHasJumped();
    }

    private void add(Entry entry) {
        if (isEmpty() && entry.keyframe() == null) {
            return;
        }
        entries.add(entry);
        bytes += entry.bytes();
        while (dropOldestIfDue()) {}
    }

    /** Drops the first keyframe with its frames, if the next one is old enough or the memory is used up. */
    private boolean dropOldestIfDue() {
        int next = 1;
        while (next < entries.size() && entries.get(next).keyframe() == null) {
            next++;
        }
        if (next == entries.size()
                || (bytes + keyframeBytes <= maxBytes && entries.get(next).step() > lastStep() - keptSteps())) {
            return false;
        }
        drop(entries.subList(0, next));
        return true;
    }

    private void dropFrom(int first) {
        drop(entries.subList(first, entries.size()));
    }

    private void drop(List<Entry> range) {
        for (Entry entry : range) {
            bytes -= entry.bytes();
            spare = entry.keyframe() != null ? entry.keyframe() : spare;
        }
        range.clear();
    }

    /** Keeps the present moment, so that the world can come back to it. */
    void keepThePresent() {
        dropIfTheWorldHasJumped();
        add(new Entry(rewinder.world.step(), tryToCapture(), null));
    }

    /** Takes the world to a kept step, and returns the conditions that held then. */
    Conditions goTo(long step) {
        int first = keyframeAtOrBefore(step, _ -> true);
        List<KeptFrame> frames = new ArrayList<>();
        int end = first;
        for (; entries.get(end).step() < step; end++) {
            KeptFrame frame = requireNonNull(entries.get(end).frame());
            if (!frame.repeatable()) {
                return goTo(entries.get(end).endStep());
            }
            frames.add(frame.withSteps((int) Math.min(frame.inputs().steps(), step - frame.firstStep())));
        }
        Keyframe keyframe = requireNonNull(entries.get(first).keyframe());
        rewinder.restore(keyframe);
        rewinder.repeat(frames, _ -> {});
        rewinder.skipPresentation();
        entriesRun = end;
        stepsRunOfLast = frames.isEmpty() ? -1 : frames.getLast().inputs().steps();
        return keyframe.conditions;
    }

    private int keyframeAtOrBefore(long step, Predicate<Entry> suits) {
        int index = entries.size() - 1;
        while (index > 0
                && (entries.get(index).step() > step
                        || entries.get(index).keyframe() == null
                        || !suits.test(entries.get(index)))) {
            index--;
        }
        return index;
    }

    /** Makes the step that the world was last taken to the end of the history. */
    void dropTheFuture() {
        dropFrom(entriesRun);
        if (stepsRunOfLast >= 0) {
            Entry last = entries.removeLast();
            entries.add(new Entry(
                    last.step(), last.keyframe(), requireNonNull(last.frame()).withSteps(stepsRunOfLast)));
        }
    }

    /** Takes the world to the last keyframe of a frame at or before a step, and gives up the entries from there on. */
    List<Entry> takeFrom(long step) {
        int first = keyframeAtOrBefore(step, entry -> entry.frame() != null);
        List<Entry> taken = List.copyOf(entries.subList(first, entries.size()));
        rewinder.restore(requireNonNull(taken.getFirst().keyframe()));
        rewinder.skipPresentation();
        dropFrom(first);
        spare = null;
        return taken;
    }
}
