package khora.simd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SplitGridTest {
    private static final int ITEMS = 120_001;

    @ParameterizedTest
    @CsvSource({"1, 97, 1000", "2, 97, 1000", "3, 200, 2000", "7, 200, 2000", "7, 1, 1000", "4, 97, 3"})
    void searchesFindWhatTheyDoInASortedGridInTheSameOrder(int threads, int side, float spread) {
        UniformGrid linked = new UniformGrid(0, 0, 10, side, side);
        UniformGrid sorted = new UniformGrid(0, 0, 10, side, side);
        SplittableRandom random = new SplittableRandom(threads);
        // The second build would notice what the first has left behind.
        for (int items : new int[] {2 * ITEMS, ITEMS}) {
            float[] xs = Samples.uniform(random, items, -1, spread);
            float[] ys = Samples.uniform(random, items, -1, spread);
            for (UniformGrid grid : new UniformGrid[] {linked, sorted}) {
                grid.resize(items);
                grid.put(0, xs, ys, 0, items);
            }
            sorted.sort();

            assertThat(linked.split(threads)).isEqualTo(threads);
            IntStream.range(0, threads).parallel().forEach(linked::link);

            for (int search = 0; search < 60; search++) {
                float x = random.nextFloat(spread);
                float y = random.nextFloat(spread);
                int perCell = search % 20 == 0 ? Integer.MAX_VALUE : search % 20 - 1;
                assertThat(within(linked, x, y, perCell)).isEqualTo(within(sorted, x, y, perCell));
                assertThat(linked.nearest(x, y, 25, perCell)).isEqualTo(sorted.nearest(x, y, 25, perCell));
            }
            assertThat(within(linked, xs[0], ys[0], 1)).contains(0);
        }
    }

    private static int[] within(UniformGrid grid, float x, float y, int perCell) {
        int[] found = new int[grid.size()];
        return Arrays.copyOf(found, grid.within(x, y, 25, perCell, found));
    }

    @Test
    void aGridWithFewItemsForItsCellsIsNotSplit() {
        UniformGrid grid = new UniformGrid(0, 0, 1, 1000, 1000);
        grid.resize(ITEMS);

        assertThat(grid.split(8)).isOne();
    }

    @Test
    void callsOutOfOrderAreRefused() {
        UniformGrid grid = new UniformGrid(0, 0, 1, 10, 10);
        grid.resize(ITEMS);
        assertThatThrownBy(() -> grid.link(0)).hasMessageContaining("Call split first");

        grid.split(2);
        grid.link(0);
        assertThatThrownBy(() -> grid.nearest(0, 0, 1, 1)).hasMessageContaining("Part 1 of the grid is not linked");
        grid.link(1);
        assertThatThrownBy(() -> Separation.scalar().push(grid, 1, 1, new float[ITEMS], new float[ITEMS], 0, ITEMS))
                .hasMessageContaining("sort");

        grid.resize(ITEMS - 1);
        assertThatThrownBy(() -> grid.link(1)).hasMessageContaining("Call split first");
    }

    @Test
    void aGridWhoseItemsHaveChangedSinceItWasLinkedIsNotSearched() {
        UniformGrid grid = new UniformGrid(0, 0, 1, 4, 4);
        float[] place = {1};
        grid.resize(1);
        grid.put(0, place, place, 0, 1);
        grid.link(grid.split(1) - 1);

        grid.put(0, place, place, 0, 1);
        assertThatThrownBy(() -> grid.nearest(1, 1, 1, 1)).hasMessageContaining("not linked");
        grid.resize(1);
        assertThatThrownBy(() -> grid.nearest(1, 1, 1, 1)).hasMessageContaining("has been resized");
    }
}
