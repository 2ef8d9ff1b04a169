package khora.media;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The driver is the edge here. A real one is played through in the launcher's tests. */
class SoundCardTest {
    private final List<Short> firstSamples = new CopyOnWriteArrayList<>();
    private final AtomicBoolean plugged = new AtomicBoolean(true);

    @AutoClose
    private final SoundCard card = new SoundCard(this::open, Duration.ofMillis(20));

    private SoundCard.Output open() throws IOException {
        if (!plugged.get()) {
            throw new IOException("none");
        }
        return new SoundCard.Output() {
            @Override
            public boolean isConnected() {
                return plugged.get();
            }

            @Override
            public boolean isHungry() {
                return true;
            }

            @Override
            public void play(short[] piece) {
                firstSamples.add(piece[0]);
                LockSupport.parkNanos(1_000_000);
            }

            @Override
            public void close() {}
        };
    }

    private void write(float level) {
        float[] samples = new float[2 * SoundCard.PIECE_FRAMES];
        Arrays.fill(samples, level);
        card.write(samples, SoundCard.PIECE_FRAMES);
    }

    private static void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            LockSupport.parkNanos(1_000_000);
        }
    }

    @Test
    @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void soundGoesOnWhileADeviceIsAwayAndIsHeardOnceItIsBack() {
        int room = card.writableFrames();
        plugged.set(false);
        write(1);
        await(() -> card.writableFrames() == room);

        plugged.set(true);
        await(() -> !firstSamples.isEmpty());
        plugged.set(false);
        write(0);
        await(() -> card.writableFrames() == room);
        plugged.set(true);
        card.onRunningDry(() -> write(-1));

        await(() -> firstSamples.contains((short) -Short.MAX_VALUE));
        assertThat(firstSamples).doesNotContain(Short.MAX_VALUE);
    }
}
