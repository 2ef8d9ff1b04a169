package khora.ecs.command;

import khora.api.ecs.Column;
import khora.ecs.storage.Cells;
import khora.ecs.storage.Component;

/**
 * The values of one component that a buffer's commands carry. A caller that fills in a column gets a form of one row,
 * which is filed here when the next is asked for or the fence comes.
 */
final class Staged {
    private static final int NONE = -1;

    final Cells values;

    private final Cells form;
    private int formRow = NONE;
    private int count;
    int reserved;

    Staged(Component component) {
        values = component.allocate(16);
        form = component.allocate(1);
    }

    /** Returns the row of the value staged last. */
    int lastRow() {
        return count - 1;
    }

    void add(Record value) {
        makeRoom();
        values.store(count, value);
        count++;
    }

    Column<?> addBlank() {
        fileForm();
        makeRoom();
        formRow = count++;
        return form.writer();
    }

    void fileForm() {
        if (formRow != NONE) {
            values.copyRow(form, 0, formRow);
            form.clear(0);
            formRow = NONE;
        }
    }

    /** Makes room for so many values in all. Says whether that is more than was reserved before. */
    boolean reserve(int rows) {
        if (rows <= reserved) {
            return false;
        }
        reserved = rows;
        if (rows > values.capacity()) {
            values.resize(rows, count);
        }
        return true;
    }

    private void makeRoom() {
        if (count == values.capacity()) {
            values.resize(count * 2, count);
        }
    }

    void clear() {
        fileForm();
        values.dropReferences(0, count);
        count = 0;
    }

    void release() {
        values.component().release(values);
        values.component().release(form);
    }
}
