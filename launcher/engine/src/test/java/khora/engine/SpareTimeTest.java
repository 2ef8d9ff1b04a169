package khora.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import sample.Probe;

/** Plugins are swapped in the time that a paced engine would sleep away, unless a trace needs them in a frame. */
class SpareTimeTest extends EngineFixture {
    /** So slow that any machine has time to spare. */
    private static final int FPS = 2;

    /** Drops an agent in, runs paced frames until it has joined, and says whether that was between two of them. */
    private boolean joinsWhileWaiting() throws IOException {
        engine.step();
        drop(
                "late.jar",
                Jar.agent("late", "late", "", "Probe.SEEN.put(\"joined\", true);")
                        .importing("sample"));
        AtomicBoolean whileWaiting = new AtomicBoolean();
        waitUntil(() -> {
            engine.step();
            if (!Probe.SEEN.containsKey("joined")) {
                var _ = engine.awaitNextFrame();
                whileWaiting.set(Probe.SEEN.containsKey("joined"));
            }
            return Probe.SEEN.containsKey("joined");
        });
        return whileWaiting.get();
    }

    @Test
    void anAgentJoinsBetweenFrames() throws IOException {
        engine = builder().fps(FPS).start();
        var _ = engine.awaitNextFrame();

        assertThat(joinsWhileWaiting()).isTrue();
    }

    @Test
    void withoutTimeToSpareItWaitsTenFramesAndThenJoinsInOne() throws IOException {
        // No frame at this rate can leave 4 ms.
        engine = builder().fps(500).start();
        engine.step();
        drop("late.jar", Jar.agent("late", "late", "", ""));
        waitUntil(SpareTimeTest::isSwapQueued);

        int frames = 0;
        for (; agents().isEmpty() && frames < 100; frames++) {
            engine.frame(engine.awaitNextFrame());
        }

        assertThat(frames).isEqualTo(11);
    }

    private static boolean isSwapQueued() {
        return Thread.getAllStackTraces().values().stream()
                .map(Arrays::toString)
                .anyMatch(stack -> stack.contains("FutureTask.get") && stack.contains("runAndWait"));
    }

    @Test
    void duringATraceItJoinsInAFrameAndTheReplayAgrees() throws IOException {
        engine = builder().fps(FPS).record(folder.resolve("run.trace")).start();

        assertThat(joinsWhileWaiting()).isFalse();

        long hash = engine.world().stateHash();
        engine.close();
        engine = builder().replay(folder.resolve("run.trace")).start();
        playUntil(engine::isOver);
        assertThat(engine.world().stateHash()).isEqualTo(hash);
        assertThat(engine.hasGameFailed()).isFalse();
    }
}
