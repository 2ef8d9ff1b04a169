package khora.engine.history;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import khora.engine.input.Injections;
import khora.engine.input.InputState;
import org.jspecify.annotations.Nullable;

/** Kept frames that a reloaded game is being given again, in place of the player's input and the clock. */
final class Playback {
    /** The input's state is given where it does not follow from the frame before, as at a keyframe after a rewind. */
    private record Next(KeptFrame frame, InputState.@Nullable Copy input) {}

    final long firstStep;

    /** Whether the game was paused at the reload, and so is again at the end. */
    final boolean pausesAtTheEnd;

    private final Deque<Next> frames = new ArrayDeque<>();
    private boolean begun;

    /** Plays these entries, and then what is left of a playback that the reload has interrupted. */
    Playback(List<History.Entry> entries, @Nullable Playback interrupted, boolean pausesAtTheEnd) {
        this.pausesAtTheEnd = pausesAtTheEnd;
        firstStep = entries.getFirst().step();
        for (History.Entry entry : entries) {
            KeptFrame frame = entry.frame();
            Keyframe keyframe = entry.keyframe();
            if (frame != null) {
                frames.add(new Next(frame, keyframe == null ? null : keyframe.input));
            }
        }
        if (interrupted != null) {
            frames.addAll(interrupted.frames);
        }
    }

    boolean isOver() {
        return frames.isEmpty();
    }

    /** Puts the next frame's input in place, and returns the time that it advances by. */
    long beginFrame(Rewinder rewinder, Injections injections) {
        Next next = frames.removeFirst();
        if (next.input == null) {
            rewinder.input.beginFrame(next.frame.input());
        } else {
            rewinder.input.restore(next.input, next.frame.input());
        }
        // The keyframe that the playback began at holds its frame's injections already.
        if (begun) {
            next.frame.injections().forEach(injection -> Rewinder.applyIfItFits(injection, injections::apply));
        }
        begun = true;
        rewinder.hosted.scheduleState().accumulated = next.frame.accumulated();
        return next.frame.elapsedNanos();
    }
}
