package khora.simd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SplitSortTest {
    private static final int ITEMS = 120_001;

    @ParameterizedTest
    @CsvSource({"1, 97, 1000", "2, 97, 1000", "3, 97, 1000", "7, 97, 1000", "7, 1, 1000", "4, 2, 1000", "4, 97, 3"})
    void anyNumberOfPartsGivesTheStableOrderByCell(int threads, int side, float spread) {
        UniformGrid grid = new UniformGrid(0, 0, 10, side, side);
        SplittableRandom random = new SplittableRandom(threads);
        // The second build would notice what the first has left behind.
        for (int items : new int[] {2 * ITEMS, ITEMS}) {
            float[] xs = Samples.uniform(random, items, -1, spread);
            float[] ys = Samples.uniform(random, items, -1, spread);
            grid.resize(items);
            grid.put(0, xs, ys, 0, items);

            int parts = grid.split(threads);
            IntStream.range(0, parts).parallel().forEach(grid::count);
            IntStream.range(0, parts).parallel().forEach(grid::sum);
            IntStream.range(0, parts).parallel().forEach(grid::place);

            int[] cells = IntStream.range(0, items)
                    .map(item -> grid.row(ys[item]) * side + grid.column(xs[item]))
                    .toArray();
            assertThat(parts).isEqualTo(threads);
            assertThat(IntStream.range(0, items).map(grid::item).toArray())
                    .isEqualTo(IntStream.range(0, items)
                            .boxed()
                            .sorted(Comparator.comparingInt(item -> cells[item]))
                            .mapToInt(item -> item)
                            .toArray());
            int[] firstSlots = new int[side * side + 1];
            IntStream.of(cells).forEach(cell -> firstSlots[cell + 1]++);
            Arrays.parallelPrefix(firstSlots, Integer::sum);
            assertThat(IntStream.rangeClosed(0, side * side)
                            .map(cell -> grid.firstSlot(cell, 0))
                            .toArray())
                    .isEqualTo(firstSlots);
        }
    }

    @Test
    void aGridWithFewItemsForItsCellsIsNotSplit() {
        UniformGrid grid = new UniformGrid(0, 0, 1, 1000, 1000);
        grid.resize(ITEMS);

        assertThat(grid.split(8)).isOne();
    }

    @Test
    void passesOutOfOrderAreRefused() {
        UniformGrid grid = new UniformGrid(0, 0, 1, 10, 10);
        grid.resize(ITEMS);
        assertThatThrownBy(() -> grid.count(0)).hasMessageContaining("Call split first");

        grid.split(2);
        grid.count(0);
        assertThatThrownBy(() -> grid.sum(0)).hasMessageContaining("out of order at part 1");
        grid.count(1);
        assertThatThrownBy(() -> grid.place(0)).hasMessageContaining("out of order");
        grid.sum(0);
        grid.sum(1);
        grid.place(0);
        assertThat(grid.isSorted()).isFalse();
        assertThatThrownBy(() -> grid.place(0)).hasMessageContaining("out of order at part 0");

        grid.resize(ITEMS - 1);
        assertThatThrownBy(() -> grid.place(1)).hasMessageContaining("Call split first");
    }
}
