package khora.simd;

import java.util.Arrays;
import java.util.Objects;

/**
 * A stable counting sort of items by key, in three passes that each run in parts.
 *
 * <p>A part owns a range of the items, and has a counter for every key. It counts its items. Then it turns all parts'
 * counters for one range of the keys into write cursors, giving each key's slots to the parts in order. Then it places its
 * items through its own cursors. So no two parts write the same element, and a key's items end up in ascending order.
 *
 * <p>The last part's cursors end at the start of the next key. They are therefore kept in the result itself, one entry on,
 * and a sort in one part needs no other memory.
 */
final class CountingSort {
    private static final int TILE_KEYS = 2048;
    private static final byte COUNT = 1;
    private static final byte SUM = 2;
    private static final byte PLACE = 3;

    /** Where each key's items begin. */
    private final int[] starts;

    private final int keyCount;

    /** The counters of each part, by key + 1. The last part's are {@link #starts}. */
    private int[][] counters = {};

    /** For each part, how many of its items have a key below each range of keys. */
    private int[][] itemsBelow = {};

    private int[] keys = {};
    private int[] sorted = {};
    private int size;
    private int parts;

    /** How many passes each part has finished. Others read it only to refuse a call that is out of order. */
    private byte[] passesDone = {};

    CountingSort(int[] starts) {
        this.starts = starts;
        this.keyCount = starts.length - 1;
    }

    /** Sets what to sort, and returns the number of parts. */
    int begin(int[] itemKeys, int[] result, int items, int partCount) {
        keys = itemKeys;
        sorted = result;
        size = items;
        parts = partCount;
        if (counters.length < parts - 1) {
            counters = new int[parts - 1][starts.length];
        }
        if (itemsBelow.length < parts) {
            itemsBelow = new int[parts][parts];
        }
        if (passesDone.length < parts) {
            passesDone = new byte[parts];
        }
        Arrays.fill(passesDone, (byte) 0);
        return parts;
    }

    /** Forgets what {@link #begin} has set. */
    void cancel() {
        parts = 0;
    }

    boolean isDone() {
        for (int part = 0; part < parts; part++) {
            if (passesDone[part] != PLACE) {
                return false;
            }
        }
        return parts > 0;
    }

    private void beginPass(int part, int pass) {
        if (parts == 0) {
            throw new IllegalStateException("The grid has not been split since it was resized. Call split first.");
        }
        Objects.checkIndex(part, parts);
        for (int other = 0; pass != COUNT && other < parts; other++) {
            if (passesDone[other] != pass - 1 && (other == part || passesDone[other] != pass)) {
                throw new IllegalStateException("The grid's passes are out of order at part " + other
                        + ". Call count once for every part, then sum, and then place.");
            }
        }
    }

    void count(int part) {
        beginPass(part, COUNT);
        int[] counts = countersOf(part);
        Arrays.fill(counts, 0);
        count(keys, boundary(size, part), boundary(size, part + 1), counts);
        for (int range = 1; range < parts; range++) {
            itemsBelow[part][range] = itemsBelow[part][range - 1]
                    + total(counts, boundary(keyCount, range - 1) + 1, boundary(keyCount, range) + 1);
        }
        passesDone[part] = COUNT;
    }

    private static void count(int[] keys, int start, int end, int[] counts) {
        for (int item = start; item < end; item++) {
            counts[keys[item] + 1]++;
        }
    }

    private static int total(int[] counts, int start, int end) {
        int total = 0;
        for (int i = start; i < end; i++) {
            total += counts[i];
        }
        return total;
    }

    void sum(int part) {
        beginPass(part, SUM);
        makeCursors(part);
        passesDone[part] = SUM;
    }

    private void makeCursors(int range) {
        int start = boundary(keyCount, range) + 1;
        int end = boundary(keyCount, range + 1) + 1;
        int slot = 0;
        for (int part = 0; part < parts; part++) {
            slot += itemsBelow[part][range];
        }
        if (parts == 1) {
            toFirstSlots(starts, start, end);
            return;
        }
        // Only the running total is serial. The passes around it vectorise, and work on a tile that stays in the cache.
        for (int from = start; from < end; from += TILE_KEYS) {
            int to = Math.min(end, from + TILE_KEYS);
            for (int part = 1; part < parts - 1; part++) {
                add(counters[part], starts, from, to);
            }
            slot = toFirstSlots(counters[0], starts, from, to, slot);
            for (int part = 1; part < parts - 1; part++) {
                takeSlots(counters[part], starts, from, to);
            }
        }
    }

    private static void add(int[] counts, int[] totals, int start, int end) {
        for (int i = start; i < end; i++) {
            totals[i] += counts[i];
        }
    }

    /** Replaces each count by the first of its slots. */
    private static void toFirstSlots(int[] counts, int start, int end) {
        for (int i = start, slot = 0; i < end; i++) {
            int count = counts[i];
            counts[i] = slot;
            slot += count;
        }
    }

    /** Does the same for the first part's counts and those of the rest together, and returns the slot after them all. */
    private static int toFirstSlots(int[] first, int[] rest, int start, int end, int firstSlot) {
        int slot = firstSlot;
        for (int i = start; i < end; i++) {
            int ofFirst = first[i];
            int ofRest = rest[i];
            first[i] = slot;
            rest[i] = slot + ofFirst;
            slot += ofFirst + ofRest;
        }
        return slot;
    }

    /** Replaces one part's counts by the next free slots, and moves those on. */
    private static void takeSlots(int[] counts, int[] nextFree, int start, int end) {
        for (int i = start; i < end; i++) {
            int slot = nextFree[i];
            nextFree[i] = slot + counts[i];
            counts[i] = slot;
        }
    }

    void place(int part) {
        beginPass(part, PLACE);
        int[] cursors = countersOf(part);
        int[] itemKeys = keys;
        int[] result = sorted;
        for (int item = boundary(size, part), end = boundary(size, part + 1); item < end; item++) {
            result[cursors[itemKeys[item] + 1]++] = item;
        }
        passesDone[part] = PLACE;
    }

    private int[] countersOf(int part) {
        return part == parts - 1 ? starts : counters[part];
    }

    private int boundary(int length, int part) {
        return (int) ((long) length * part / parts);
    }
}
