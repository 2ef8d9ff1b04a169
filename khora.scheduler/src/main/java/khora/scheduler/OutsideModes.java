package khora.scheduler;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import khora.api.spi.EventReplay;
import org.jspecify.annotations.Nullable;

/** The latest changes of mode that were asked for from outside the fixed steps. They are the steps' input, so a rollback makes them again. */
final class OutsideModes {
    /** A change before a step, in the frame that had so many frames before it. */
    private record Change(long step, long frames, String mode) {}

    private final List<Change> changes = new ArrayList<>();

    /** Takes a frame's change, if it has one, and forgets the changes that no rollback can reach. */
    void beginFrame(long step, long frames, @Nullable String mode) {
        while (!changes.isEmpty() && changes.getLast().step > step) {
            changes.removeLast();
        }
        if (mode != null) {
            changes.removeIf(change -> change.step < step - EventReplay.MAX_ROLLBACK_STEPS);
            changes.add(new Change(step, frames, mode));
        }
    }

    /** Hands over the modes that were entered just before a step, unless that was in fewer frames than the restored world has had. */
    void forEachAt(long step, long restoredFrames, Consumer<String> enter) {
        for (int i = 0; i < changes.size(); i++) {
            if (changes.get(i).step == step && changes.get(i).frames >= restoredFrames) {
                enter.accept(changes.get(i).mode);
            }
        }
    }
}
