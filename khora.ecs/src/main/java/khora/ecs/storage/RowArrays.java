package khora.ecs.storage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The arrays of all of a page's table columns, sorted into a list for each element type. Moving a row is then a tight
 * loop over each list, with no test of a type and no call for a column. The {@code add_remove_} and {@code respawn}
 * benchmarks measure it.
 *
 * <p>Two archetypes that differ by one component have the same lists, except that the larger has that component's arrays
 * in between. A {@link Gap} says where they begin.
 */
final class RowArrays {
    /** Where one column's entries begin in each list. */
    record Gap(int floats, int ints, int longs, int objects, int others, int marks) {}

    private final float[][] floats;
    private final int[][] ints;
    private final long[][] longs;
    private final @Nullable Object[][] objects;

    /** The arrays of rarer types, and those that hold several values for each row. */
    private final Object[] others;

    private final int[] otherStrides;
    private final ChangeMarks[] marks;

    /** Whether there is nothing but floats, ints and longs. */
    private final boolean onlyNumbers;

    /** Lists the arrays of some columns, and tells each column its gap. */
    RowArrays(PageColumn[] columns) {
        List<float[]> floatList = new ArrayList<>();
        List<int[]> intList = new ArrayList<>();
        List<long[]> longList = new ArrayList<>();
        List<Object[]> objectList = new ArrayList<>();
        List<Object> otherList = new ArrayList<>();
        List<Integer> strides = new ArrayList<>();
        List<ChangeMarks> markList = new ArrayList<>();
        for (PageColumn column : columns) {
            column.gap = new Gap(floatList.size(), intList.size(), longList.size(), objectList.size(), otherList.size(), markList.size());
            for (int i = 0; i < column.arrayLayout().arrayCount(); i++) {
                int stride = column.arrayLayout().strides[i];
                Object array = column.backingArray(i);
                switch (array) {
                    case float[] typed when stride == 1 -> floatList.add(typed);
                    case int[] typed when stride == 1 -> intList.add(typed);
                    case long[] typed when stride == 1 -> longList.add(typed);
                    case Object[] typed when stride == 1 -> objectList.add(typed);
                    default -> {
                        otherList.add(array);
                        strides.add(stride);
                    }
                }
            }
            if (column.component().changes().isWatched()) {
                markList.add(column.marks());
            }
        }
        floats = floatList.toArray(float[][]::new);
        ints = intList.toArray(int[][]::new);
        longs = longList.toArray(long[][]::new);
        objects = objectList.toArray(Object[][]::new);
        others = otherList.toArray();
        otherStrides = strides.stream().mapToInt(Integer::intValue).toArray();
        marks = markList.toArray(ChangeMarks[]::new);
        onlyNumbers = objects.length + others.length + marks.length == 0;
    }

    /** Copies a row to a page whose archetype differs by the component at the gap. */
    void copyTo(int row, RowArrays to, int toRow, Gap gap) {
        for (int i = 0, shift = to.floats.length - floats.length; i < floats.length; i++) {
            int at = counterpart(i, gap.floats(), shift);
            if (at >= 0) {
                to.floats[at][toRow] = floats[i][row];
            }
        }
        for (int i = 0, shift = to.ints.length - ints.length; i < ints.length; i++) {
            int at = counterpart(i, gap.ints(), shift);
            if (at >= 0) {
                to.ints[at][toRow] = ints[i][row];
            }
        }
        for (int i = 0, shift = to.longs.length - longs.length; i < longs.length; i++) {
            int at = counterpart(i, gap.longs(), shift);
            if (at >= 0) {
                to.longs[at][toRow] = longs[i][row];
            }
        }
        if (!onlyNumbers) {
            copyRestTo(row, to, toRow, gap);
        }
    }

    private void copyRestTo(int row, RowArrays to, int toRow, Gap gap) {
        for (int i = 0; i < objects.length; i++) {
            int at = counterpart(i, gap.objects(), to.objects.length - objects.length);
            if (at >= 0) {
                to.objects[at][toRow] = objects[i][row];
            }
        }
        for (int i = 0; i < others.length; i++) {
            int at = counterpart(i, gap.others(), to.others.length - others.length);
            if (at >= 0) {
                FieldArrays.copyRow(others[i], row, to.others[at], toRow, otherStrides[i]);
            }
        }
        for (int i = 0; i < marks.length; i++) {
            int at = counterpart(i, gap.marks(), to.marks.length - marks.length);
            if (at >= 0) {
                to.marks[at].copyRow(marks[i], row, toRow);
            }
        }
    }

    /** Returns an entry's position in the other page's list, or -1 if it is of the component that is being removed. */
    private static int counterpart(int position, int gap, int shift) {
        if (position < gap) {
            return position;
        }
        return position + shift >= gap ? position + shift : -1;
    }

    /** Moves the last row of the archetype into a row of this page, which may be that row itself. */
    void fill(int row, RowArrays last, int lastRow) {
        for (int i = 0; i < floats.length; i++) {
            floats[i][row] = last.floats[i][lastRow];
        }
        for (int i = 0; i < ints.length; i++) {
            ints[i][row] = last.ints[i][lastRow];
        }
        for (int i = 0; i < longs.length; i++) {
            longs[i][row] = last.longs[i][lastRow];
        }
        if (!onlyNumbers) {
            fillRest(row, last, lastRow);
        }
    }

    private void fillRest(int row, RowArrays last, int lastRow) {
        for (int i = 0; i < objects.length; i++) {
            objects[i][row] = last.objects[i][lastRow];
            last.objects[i][lastRow] = null;
        }
        for (int i = 0; i < others.length; i++) {
            int stride = otherStrides[i];
            FieldArrays.copyRow(last.others[i], lastRow, others[i], row, stride);
            if (last.others[i] instanceof Object[] references) {
                Arrays.fill(references, lastRow * stride, (lastRow + 1) * stride, null);
            }
        }
        for (int i = 0; i < marks.length; i++) {
            marks[i].copyRow(last.marks[i], lastRow, row);
        }
    }

    void markAdded(int row) {
        for (ChangeMarks each : marks) {
            each.added(row);
        }
    }
}
