package khora.ecs.event;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import khora.api.spi.EventReplay;
import khora.ecs.storage.Checksums;

/**
 * Remembers which events of one type the latest steps have sent, in any of their runs. When a step is run again, that tells the
 * events that presentation has been given from those that are new. Events of one step with the same values are counted.
 */
final class SentEvents {
    /** The checksum of each event with its step, oldest first. A rollback appends, so the steps are only nearly in order. */
    private long[] keys = new long[16];

    private long[] steps = new long[16];
    private int size;

    /** How many of each key the running rollback has yet to send again. */
    private final Map<Long, Integer> expected = new HashMap<>();

    void beginRollback(long firstStep) {
        expected.clear();
        for (int i = 0; i < size; i++) {
            if (steps[i] >= firstStep) {
                expected.merge(keys[i], 1, Integer::sum);
            }
        }
    }

    /** Takes an event, and says whether no earlier run of its step has sent it. */
    boolean addIfNew(long step, long checksum, boolean rollingBack) {
        long key = Checksums.mix(checksum, step);
        if (rollingBack && expected.containsKey(key)) {
            expected.computeIfPresent(key, (_, count) -> count == 1 ? null : count - 1);
            return false;
        }
        if (size == keys.length) {
            makeRoom(step - EventReplay.MAX_ROLLBACK_STEPS);
        }
        keys[size] = key;
        steps[size++] = step;
        return true;
    }

    private void makeRoom(long oldestStep) {
        int kept = 0;
        for (int i = 0; i < size; i++) {
            if (steps[i] >= oldestStep) {
                keys[kept] = keys[i];
                steps[kept++] = steps[i];
            }
        }
        size = kept;
        if (size > keys.length / 2) {
            keys = Arrays.copyOf(keys, keys.length * 2);
            steps = Arrays.copyOf(steps, keys.length);
        }
    }

    void clear() {
        size = 0;
    }
}
