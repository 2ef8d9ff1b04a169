package khora.simd;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The implementation is chosen once per JVM, so each set of JVM flags needs a process of its own. */
class FallbackTest {
    private static final String MODULE = "--add-modules=jdk.incubator.vector";

    static final class Game {
        private Game() {}

        public static void main(String[] args) {
            float[] position = {1};
            Kernels.fastest().integrate(position, new float[] {4}, 0.5f, 0, 1);
            System.out.println(
                    "at " + position[0] + " with " + Kernels.fastest().vectorBits() + " bits");
        }
    }

    static final class Game3d {
        private Game3d() {}

        public static void main(String[] args) {
            Vectors v = new Vectors(new float[] {0}, new float[] {-4}, new float[] {0});
            Transforms.fastest().normalise(v, 0, 1);
            int kept = Culling.fastest().boxes(new Bounds(-9, -9, -9, 9, 9, 9), v, v, 0, 1, new int[1]);
            int bits = Kernels.fastest().vectorBits()
                    + Transforms.fastest().vectorBits()
                    + Culling.fastest().vectorBits()
                    + Separation.fastest().vectorBits();
            System.out.println("y " + v.y()[0] + ", kept " + kept + ", " + bits + " bits");
        }
    }

    /** Prints where the warm-up first pauses. */
    static final class AskingGame {
        private AskingGame() {}

        public static void main(String[] args) throws InterruptedException {
            System.out.println("first " + Kernels.fastestIfReady().vectorBits());
            Thread warmUp = Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> thread.getName().equals("khora-warm-up"))
                    .findAny()
                    .orElseThrow();
            while (warmUp.isAlive() && warmUp.getState() != Thread.State.TIMED_WAITING) {
                Thread.sleep(1);
            }
            System.out.println("waits in " + List.of(warmUp.getStackTrace()));
        }
    }

    /** A run that uses vectors has to wait for the JIT, so the tests share one. */
    private static final class VectorRun {
        static final String OUTPUT = assertDoesNotThrow(() -> run(MODULE, "-XX:MaxVectorSize=16", "-Xlog:class+load"));
    }

    @Test
    void withoutTheModuleAllFamiliesFallBackAndShareOneLogLine() throws Exception {
        assertThat(run(Game3d.class)).contains("y -1.0, kept 1, 0 bits").containsOnlyOnce("Using scalar kernels");
    }

    @Test
    void aGameThatAsksForOneFamilyLoadsNoOtherFamilysVectors() {
        assertThat(VectorRun.OUTPUT)
                .contains("khora.simd.VectorKernels")
                .doesNotContain("VectorTransforms", "VectorCulling", "VectorSeparation");
    }

    @Test
    void withoutTheModuleTheScalarTwinsRunAndTheLogNamesTheFlagOnce() throws Exception {
        assertThat(run())
                .contains("at 3.0 with 0 bits")
                .containsOnlyOnce(
                        "Using scalar kernels: the JVM was started without --add-modules jdk.incubator.vector.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-Xint", "-XX:TieredStopAtLevel=1", "-XX:TieredStopAtLevel=3"})
    void withoutTheOptimisingCompilerTheScalarTwinsRun(String flag) throws Exception {
        assertThat(run(MODULE, flag)).contains("at 3.0 with 0 bits", "needs HotSpot's optimising compiler");
    }

    @Test
    @EnabledOnOs(architectures = {"amd64", "x86_64"})
    void onX86WithoutAvxTheScalarTwinsRun() throws Exception {
        assertThat(run(Game3d.class, MODULE, "-XX:UseAVX=0"))
                .contains("kept 1, 0 bits")
                .containsOnlyOnce("needs AVX");
    }

    @Test
    void withNarrowVectorsTheScalarTwinsRun() throws Exception {
        assertThat(run(MODULE, "-XX:MaxVectorSize=8")).contains("at 3.0 with 0 bits", "no vectors of 128 bits");
    }

    @Test
    void withNothingInTheWayVectorsRunAndNoFallbackIsLogged() {
        assertThat(VectorRun.OUTPUT).contains("at 3.0 with 128 bits").doesNotContain("Using scalar");
    }

    @Test
    void askingWithoutWaitingLeavesTheJitAloneAtFirst() throws Exception {
        assertThat(run(AskingGame.class, MODULE)).contains("first 0", "ReadyKernels.awaitCalm");
    }

    @Test
    void anotherMakersJvmIsNotTrustedToCompileVectors() {
        assertThat(VectorSupport.fallbackReason(true, "Eclipse OpenJ9 VM", "JIT enabled"))
                .hasValueSatisfying(reason -> assertThat(reason).contains("HotSpot"));
    }

    private static String run(String... flags) throws IOException, InterruptedException {
        return run(Game.class, flags);
    }

    private static String run(Class<?> game, String... flags) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(flags));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), game.getName()));
        Process jvm = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(jvm.getInputStream().readAllBytes(), UTF_8);
        assertThat(jvm.waitFor()).as(output).isZero();
        return output;
    }
}
