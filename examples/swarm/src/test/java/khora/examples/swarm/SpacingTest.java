package khora.examples.swarm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import khora.simd.Separation;
import org.junit.jupiter.api.Test;

class SpacingTest {
    private static final float HALF_SIZE = 320;

    private final VisibleCrowd crowd = new VisibleCrowd();
    private final TileRelaxer relaxer = new TileRelaxer(crowd);
    private float[] xs = {};
    private float[] ys = {};
    private long frame;

    private void scatter(int enemies, float halfSize) {
        Random random = new Random(1);
        xs = new float[enemies];
        ys = new float[enemies];
        for (int i = 0; i < enemies; i++) {
            xs[i] = random.nextFloat(-halfSize, halfSize);
            ys[i] = random.nextFloat(-halfSize, halfSize);
        }
    }

    private void gather() {
        crowd.makeRoom(xs.length, HALF_SIZE, HALF_SIZE);
        crowd.begin(0, 0);
        crowd.add(xs, ys, 0, xs.length);
        crowd.cutIntoTiles(frame++);
    }

    private void relax(int frames, double passes) {
        for (int i = 0; i < frames; i++) {
            gather();
            IntStream.range(0, crowd.tiles()).forEach(tile -> relaxer.relax(tile, passes, Separation.scalar()));
        }
    }

    private float[] drawnXs() {
        return Arrays.copyOf(crowd.xs, crowd.size());
    }

    @Test
    void twoFramesPutEachEnemyInOneSmallTileEvenInAPile() {
        scatter(20_000, HALF_SIZE - 1);
        Arrays.fill(xs, 0, 10_000, 0);
        Arrays.fill(ys, 0, 10_000, 0);
        int[] tilesOfEnemy = new int[xs.length];
        for (int half = 0; half < 2; half++) {
            gather();
            for (int tile = 0; tile < crowd.tiles(); tile++) {
                assertThat(crowd.tileEnd(tile) - crowd.tileStart(tile)).isBetween(1, VisibleCrowd.MAX_TILE_ENEMIES);
                IntStream.range(crowd.tileStart(tile), crowd.tileEnd(tile))
                        .forEach(slot -> tilesOfEnemy[crowd.sorted[slot]]++);
            }
        }

        assertThat(tilesOfEnemy).containsOnly(1);
    }

    @Test
    void enemiesInTilesThatAreNotReachedKeepTheirOffsets() {
        scatter(2000, 100);
        relax(10, 3);
        float[] drawn = drawnXs();
        gather();

        assertThat(drawn).isNotEqualTo(xs);
        assertThat(drawnXs()).containsExactly(drawn, within(1e-3f));
    }

    @Test
    void aPairEndsUpAsFarApartAcrossTheEdgeOfATileAsInsideOne() {
        // Pairs lie along a diagonal, at every distance from the edges of bands and tiles.
        int pairs = 40;
        xs = new float[2 * pairs];
        for (int i = 0; i < xs.length; i++) {
            int pair = i / 2;
            xs[i] = 14.4f * pair + i % 2 - 300;
        }
        ys = xs.clone();
        relax(120, 3);

        double first = crowd.xs[1] - crowd.xs[0];
        assertThat(first).isGreaterThan(3);
        for (int pair = 1; pair < pairs; pair++) {
            assertThat((double) crowd.xs[2 * pair + 1] - crowd.xs[2 * pair]).isCloseTo(first, within(0.05));
        }
    }

    @Test
    void theTilesOfADenseCrowdShowNoSeams() {
        scatter(12_000, 200);
        relax(40, 3);
        int[] byRowInBand = new int[VisibleCrowd.BAND_ROWS];
        for (int i = 0; i < crowd.size(); i++) {
            if (Math.abs(crowd.ys[i]) < 128) {
                byRowInBand[(int) ((crowd.ys[i] + HALF_SIZE) / VisibleCrowd.CELL) % byRowInBand.length]++;
            }
        }

        double mean = Arrays.stream(byRowInBand).average().orElseThrow();
        assertThat(Arrays.stream(byRowInBand)).allMatch(count -> Math.abs(count - mean) < 0.08 * mean);
    }

    @Test
    void aCrowdThatStandsStillComesToRest() {
        scatter(3000, 150);
        relax(120, 2.5);
        float[] before = drawnXs();
        relax(2, 2.5);

        assertThat(IntStream.range(0, before.length)
                        .mapToDouble(i -> Math.abs(crowd.xs[i] - before[i]))
                        .average()
                        .orElseThrow())
                .isLessThan(0.02);
    }

    @Test
    void aQualityCurveGoesStraightThroughItsPoints() {
        QualityCurve curve = new QualityCurve(new double[] {1, 3, 6}, new double[] {0.5, 0.85, 1});

        assertThat(Arrays.stream(new double[] {1, 2, 3, 6}).map(curve).toArray())
                .containsExactly(new double[] {0.5, 0.675, 0.85, 1}, within(1e-9));
    }
}
