package khora.ecs.event;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import khora.api.spi.EventReplay;
import khora.ecs.storage.ColumnData;
import khora.ecs.storage.Component;
import khora.ecs.storage.PageColumn;
import org.jspecify.annotations.Nullable;

/**
 * The latest events of one type that were sent from outside the fixed steps. They are the steps' input, so a rollback has to
 * send them again. They are numbered in the order of sending, and a snapshot holds the count.
 */
final class OutsideEvents {
    private static final int FIRST_CAPACITY = 16;

    private final Component component;
    private @Nullable PageColumn values;

    /** The world's step when each was sent. */
    private long[] steps = {};

    /** The number of the first that is kept. */
    private long first;

    private int size;

    /** How many have been sent, as of the world's present state. */
    long sent;

    OutsideEvents(Component component) {
        this.component = component;
    }

    void add(ColumnData from, int row, long step) {
        dropUnsent();
        if (values == null) {
            values = component.allocate(FIRST_CAPACITY, () -> size);
            steps = new long[FIRST_CAPACITY];
        }
        if (size == steps.length) {
            makeRoom(values, step - EventReplay.MAX_ROLLBACK_STEPS);
        }
        values.copyRow(from, row, size);
        steps[size++] = step;
        sent++;
    }

    private void makeRoom(PageColumn kept, long oldestStep) {
        int dropped = 0;
        while (dropped < size && steps[dropped] < oldestStep) {
            dropped++;
        }
        kept.copyRows(kept, dropped, 0, size - dropped);
        kept.dropReferences(size - dropped, size);
        System.arraycopy(steps, dropped, steps, 0, size - dropped);
        first += dropped;
        size -= dropped;
        if (size > steps.length / 2) {
            steps = Arrays.copyOf(steps, 2 * steps.length);
            kept.resize(steps.length, size);
        }
    }

    /** Forgets those of a future that a restore has abandoned. */
    void dropUnsent() {
        if (sent < first || sent > first + size) {
            first = sent;
        }
        size = (int) (sent - first);
    }

    /** Hands over the ones that had been sent by a step, and that the world has not had since its restore. */
    void resend(long step, ObjIntConsumer<ColumnData> log) {
        for (; sent >= first && sent < first + size && steps[(int) (sent - first)] <= step; sent++) {
            log.accept(requireNonNull(values), (int) (sent - first));
        }
    }
}
