package khora.simd;

import static khora.simd.Samples.EDGE_CASES;
import static khora.simd.Samples.bits;
import static khora.simd.Samples.noise;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The build runs this class at the processor's own vector width, and again at 128 and 256 bits. */
class KernelsTest {
    /** Two of the widest vectors and a tail, so that both loops of a vector kernel meet every example. */
    private static final int ROWS = 37;

    /** {@link Kernels#fastest()} could fall back, and the scalar code would then be compared with itself. */
    private static final Kernels VECTOR = new VectorKernels();

    enum Kernel {
        INTEGRATE,
        NORMALISE,
        STEER;

        void run(Kernels kernels, float[][] a, float[] scalars, int start, int end) {
            switch (this) {
                case INTEGRATE -> kernels.integrate(a[0], a[1], scalars[0], start, end);
                case NORMALISE -> kernels.normalise(a[0], a[1], start, end);
                case STEER ->
                    kernels.steer(a[0], a[1], a[2], a[3], a[4], scalars[0], scalars[1], scalars[2], start, end);
            }
        }
    }

    static Stream<Named<Kernels>> twins() {
        return Stream.of(Named.of("scalar", Kernels.scalar()), Named.of("vector", VECTOR));
    }

    @Test
    void theVectorsAreNoWiderThanTheJvmAllows() {
        String bytes = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .getVMOption("MaxVectorSize")
                .getValue();

        assertThat(Kernels.fastest().vectorBits()).isBetween(128, Integer.parseInt(bytes) * Byte.SIZE);
        assertThat(Kernels.scalar().vectorBits()).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void compiledVectorsMatchTheScalarTwinToTheBitAtEveryLengthAndOffset(Kernel kernel) {
        Kernels compiled = Kernels.fastest();
        assertThat(compiled).isInstanceOf(VectorKernels.class);
        SplittableRandom random = new SplittableRandom(kernel.name().hashCode());
        int[] lengths = IntStream.concat(IntStream.rangeClosed(0, 67), IntStream.of(127, 128, 129, 1021))
                .toArray();
        for (int length : lengths) {
            for (int start : new int[] {0, 1, 3, 7, 15, 16, 17}) {
                int rows = start + length + start % 2 * 19;
                float[][] arrays = new float[5][];
                Arrays.setAll(arrays, _ -> noise(random, rows));
                assertTwinsAgree(kernel, compiled, arrays, noise(random, 3), start, start + length);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void vectorsMatchTheScalarTwinOnEveryPairOfInfinitiesDenormalsAndNan(Kernel kernel) {
        int n = EDGE_CASES.length;
        float[][] arrays = new float[5][n * n];
        for (int row = 0; row < n * n; row++) {
            arrays[0][row] = EDGE_CASES[row % n];
            arrays[1][row] = EDGE_CASES[row / n];
            arrays[2][row] = EDGE_CASES[row % (n - 1)];
            arrays[3][row] = row;
            arrays[4][row] = EDGE_CASES[row % (n - 2)];
        }
        for (float first : EDGE_CASES) {
            for (float second : EDGE_CASES) {
                assertTwinsAgree(kernel, VECTOR, arrays, new float[] {first, second, 0.25f}, 0, n * n);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void rowsOutsideTheRangeAreLeftAlone(Kernel kernel) {
        float[][] arrays = {filled(3), filled(4), filled(5), filled(6), filled(7)};
        float[] written = arrays[kernel == Kernel.STEER ? 2 : 0];
        float before = written[0];

        kernel.run(VECTOR, arrays, new float[] {1, 1, 1}, 2, ROWS - 2);

        assertThat(IntStream.range(0, ROWS).filter(row -> written[row] == before))
                .containsExactly(0, 1, ROWS - 2, ROWS - 1);
    }

    @ParameterizedTest
    @MethodSource("twins")
    void integratingAddsVelocityTimesTheStep(Kernels kernels) {
        float[] position = filled(10);

        kernels.integrate(position, filled(-4), 0.5f, 0, ROWS);

        assertThat(position).containsOnly(8);
    }

    @ParameterizedTest
    @MethodSource("twins")
    void integratingRoundsTheProductBeforeTheSum(Kernels kernels) {
        float factor = 1 + 0x1p-12f;
        float[] position = filled(-(1 + 0x1p-11f));

        kernels.integrate(position, filled(factor), factor, 0, ROWS);

        // A fused multiply-add would keep 2^-24.
        assertThat(position).containsOnly(0);
    }

    @ParameterizedTest
    @MethodSource("twins")
    void normalisingKeepsTheDirectionAtLengthOne(Kernels kernels) {
        float[] x = filled(30);
        float[] y = filled(-40);

        kernels.normalise(x, y, 0, ROWS);

        assertThat(x).containsExactly(filled(0.6f), within(1e-6f));
        assertThat(y).containsExactly(filled(-0.8f), within(1e-6f));
    }

    @ParameterizedTest
    @MethodSource("twins")
    void aVectorWithoutALengthIsNormalisedToZero(Kernels kernels) {
        for (float value : new float[] {0, Float.MIN_VALUE, Float.NaN}) {
            float[] x = filled(value);
            float[] y = filled(0);

            kernels.normalise(x, y, 0, ROWS);

            assertThat(x).containsOnly(0);
            assertThat(y).containsOnly(0);
        }
    }

    @ParameterizedTest
    @MethodSource("twins")
    void steeringBlendsTowardTheTargetAtTheRowsOwnSpeed(Kernels kernels) {
        float[] velocityX = filled(2);
        float[] velocityY = filled(-8);

        kernels.steer(filled(1), filled(2), velocityX, velocityY, filled(10), 4, 6, 0.25f, 0, ROWS);

        // A quarter of the way from (2, -8) to (6, 8).
        assertThat(velocityX).containsOnly(3);
        assertThat(velocityY).containsOnly(-4);
    }

    @ParameterizedTest
    @MethodSource("twins")
    void steeringOnTheTargetSlowsDown(Kernels kernels) {
        float[] velocityX = filled(2);
        float[] velocityY = filled(-8);

        kernels.steer(filled(4), filled(6), velocityX, velocityY, filled(10), 4, 6, 0.5f, 0, ROWS);

        assertThat(velocityX).containsOnly(1);
        assertThat(velocityY).containsOnly(-4);
    }

    @ParameterizedTest
    @MethodSource("twins")
    void aRangePastTheArraysIsRefused(Kernels kernels) {
        assertThatThrownBy(() -> kernels.integrate(filled(0), filled(0), 1, 0, 64))
                .isInstanceOf(IndexOutOfBoundsException.class);
    }

    private static void assertTwinsAgree(
            Kernel kernel, Kernels vector, float[][] arrays, float[] scalars, int start, int end) {
        float[][] expected = Stream.of(arrays).map(float[]::clone).toArray(float[][]::new);
        float[][] actual = Stream.of(arrays).map(float[]::clone).toArray(float[][]::new);

        kernel.run(Kernels.scalar(), expected, scalars, start, end);
        kernel.run(vector, actual, scalars, start, end);

        assertThat(bits(actual))
                .as("rows %d to %d with %s", start, end, Arrays.toString(scalars))
                .isEqualTo(bits(expected));
    }

    private static float[] filled(float value) {
        float[] values = new float[ROWS];
        Arrays.fill(values, value);
        return values;
    }

    @ParameterizedTest
    @MethodSource("twins")
    void cullingKeepsThePointsThatNoEdgeExcludes(Kernels kernels) {
        SplittableRandom random = new SplittableRandom(3);
        Samples.forAwkwardRanges((rows, start, end) -> {
            float[] x = Samples.noise(random, rows);
            float[] y = Samples.noise(random, rows);
            int[] kept = new int[end - start];

            int count = kernels.cull(x, y, -600, -0f, 1, 900, start, end, kept);

            assertThat(Arrays.copyOf(kept, count))
                    .isEqualTo(IntStream.range(start, end)
                            .filter(i -> !(x[i] < -600 || x[i] > 1 || y[i] < 0 || y[i] > 900))
                            .toArray());
        });
    }

    @Test
    void theReadyKernelsAreTheFastestOnceThoseAreCompiled() {
        Kernels fastest = Kernels.fastest();

        assertThat(Kernels.fastestIfReady().vectorBits())
                .isEqualTo(fastest.vectorBits())
                .isEqualTo(Kernels.fastestVectorBits());
    }
}
