package khora.ecs.storage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The arrays of some of a page's table columns, sorted into a list for each element type. Moving a row is then one tight
 * loop over each list, with no test of a type and no call for a column. The {@code add_remove} and {@code respawn}
 * benchmarks measure it.
 */
final class RowArrays {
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

    /** Lists a page's arrays in the order of its own columns, or of another page's. The entries of a component that it lacks are null. */
    RowArrays(Page page, Page order) {
        List<float[]> floatList = new ArrayList<>();
        List<int[]> intList = new ArrayList<>();
        List<long[]> longList = new ArrayList<>();
        List<Object[]> objectList = new ArrayList<>();
        List<Object> otherList = new ArrayList<>();
        List<Integer> strides = new ArrayList<>();
        List<ChangeMarks> markList = new ArrayList<>();
        for (PageColumn model : order.columns) {
            PageColumn column = model.component().on(page.id());
            for (int i = 0; i < model.arrayLayout().arrayCount(); i++) {
                int stride = model.arrayLayout().strides[i];
                Object array = column == null ? null : column.backingArray(i);
                switch (model.backingArray(i)) {
                    case float[] _ when stride == 1 -> floatList.add((float[]) array);
                    case int[] _ when stride == 1 -> intList.add((int[]) array);
                    case long[] _ when stride == 1 -> longList.add((long[]) array);
                    case Object[] _ when stride == 1 -> objectList.add((Object[]) array);
                    default -> {
                        otherList.add(array);
                        strides.add(stride);
                    }
                }
            }
            if (model.component().changes().isWatched()) {
                markList.add(column == null ? null : column.marks());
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

    /** Copies a row to another archetype's {@link Edge#arrays}, and {@linkplain #fill fills} the hole in the same pass. */
    void move(int row, RowArrays to, int toRow, RowArrays last, int lastRow) {
        for (int i = 0; i < floats.length; i++) {
            float[] from = floats[i];
            float[] target = to.floats[i];
            if (target != null) {
                target[toRow] = from[row];
            }
            from[row] = last.floats[i][lastRow];
        }
        for (int i = 0; i < ints.length; i++) {
            int[] from = ints[i];
            int[] target = to.ints[i];
            if (target != null) {
                target[toRow] = from[row];
            }
            from[row] = last.ints[i][lastRow];
        }
        for (int i = 0; i < longs.length; i++) {
            long[] from = longs[i];
            long[] target = to.longs[i];
            if (target != null) {
                target[toRow] = from[row];
            }
            from[row] = last.longs[i][lastRow];
        }
        if (!onlyNumbers) {
            copyRest(row, to, toRow);
            fillRest(row, last, lastRow);
        }
    }

    private void copyRest(int row, RowArrays to, int toRow) {
        for (int i = 0; i < objects.length; i++) {
            if (to.objects[i] != null) {
                to.objects[i][toRow] = objects[i][row];
            }
        }
        for (int i = 0; i < others.length; i++) {
            if (to.others[i] != null) {
                FieldArrays.copyRow(others[i], row, to.others[i], toRow, otherStrides[i]);
            }
        }
        for (int i = 0; i < marks.length; i++) {
            if (to.marks[i] != null) {
                to.marks[i].copyRow(marks[i], row, toRow);
            }
        }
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
