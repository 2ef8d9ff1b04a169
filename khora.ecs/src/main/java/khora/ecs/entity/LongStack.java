package khora.ecs.entity;

import java.util.Arrays;

/** A growable stack of longs, for work lists that nested calls share by remembering where their own part begins. */
public final class LongStack {
    private long[] items = new long[8];
    private int size;

    public int size() {
        return size;
    }

    public long get(int index) {
        return items[index];
    }

    public void push(long item) {
        if (size == items.length) {
            items = Arrays.copyOf(items, size * 2);
        }
        items[size++] = item;
    }

    public long pop() {
        return items[--size];
    }

    public void truncate(int newSize) {
        size = newSize;
    }
}
