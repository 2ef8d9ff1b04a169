package khora.media;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import khora.api.audio.AudioDevice;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The system's sound output. It is opened by a thread of its own when the first sound is written, so a silent game never touches
 * it and no frame waits for it. Without a device, or while one is unplugged, sound is dropped at the pace at which it would play.
 */
public final class SoundCard implements AudioDevice, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SoundCard.class);

    /** What is handed to the output at once: 10 ms. */
    static final int PIECE_FRAMES = 480;

    /** How far the mixer may run ahead: a little more than one of the game's frames. */
    private static final int LEAD_FRAMES = 1200;

    private static final long PIECE_NANOS = 1_000_000_000L * PIECE_FRAMES / SAMPLE_RATE;
    private static final Duration RETRY_PERIOD = Duration.ofSeconds(1);

    /** An open device. Only the card's thread uses it. */
    interface Output {
        boolean isConnected();

        /** Says whether it has room for a piece. */
        boolean isHungry();

        void play(short[] piece);

        void close();
    }

    /** Opens the default device, or throws to say why there is none. */
    interface Driver {
        Output open() throws IOException;
    }

    private final Driver driver;
    private final Duration retryPeriod;
    private final Thread thread =
            Thread.ofPlatform().name("khora-audio").daemon().unstarted(this::run);

    /** A ring of frames, with one writer and one reader. The two counts only grow. */
    private final short[] ring = new short[2 * LEAD_FRAMES];

    private final AtomicLong written = new AtomicLong();
    private final AtomicLong taken = new AtomicLong();
    private volatile @Nullable Runnable refill;
    private volatile boolean closed;

    /** Creates a card that has yet to open a device. */
    public SoundCard() {
        this(OpenAlOutput::new, RETRY_PERIOD);
    }

    SoundCard(Driver driver, Duration retryPeriod) {
        this.driver = driver;
        this.retryPeriod = retryPeriod;
    }

    @Override
    public int writableFrames() {
        return LEAD_FRAMES - (int) (written.get() - taken.get());
    }

    @Override
    public void write(float[] samples, int frames) {
        long first = written.get();
        int count = Math.min(frames, writableFrames());
        for (int i = 0; i < 2 * count; i++) {
            ring[(int) ((2 * first + i) % ring.length)] =
                    (short) Math.round(Math.clamp(samples[i], -1, 1) * Short.MAX_VALUE);
        }
        written.addAndGet(count);
        if (first == 0 && count > 0) {
            thread.setContextClassLoader(SoundCard.class.getClassLoader());
            thread.start();
        }
    }

    @Override
    public void onRunningDry(@Nullable Runnable action) {
        refill = action;
    }

    private void run() {
        short[] piece = new short[2 * PIECE_FRAMES];
        for (boolean first = true; !closed; first = false) {
            try {
                Output output = driver.open();
                if (!first) {
                    LOG.info("Sound is playing on a device");
                }
                playOn(output, piece);
            } catch (IOException e) {
                if (first) {
                    LOG.info("There is no sound device ({}), so the game is silent", e.getMessage());
                }
            }
            for (long due = System.nanoTime(), end = due + retryPeriod.toNanos();
                    due - end < 0 && !closed;
                    due += PIECE_NANOS) {
                LockSupport.parkNanos(due - System.nanoTime());
                take(piece);
            }
        }
    }

    private void playOn(Output output, short[] piece) {
        try {
            while (!closed && output.isConnected()) {
                if (output.isHungry()) {
                    take(piece);
                    output.play(piece);
                } else {
                    LockSupport.parkNanos(PIECE_NANOS / 4);
                }
            }
            if (!closed) {
                LOG.info("The sound device is gone. The game is silent until there is one again");
            }
        } finally {
            output.close();
        }
    }

    /** Fills a piece from the ring, and with silence where that has nothing. */
    private void take(short[] piece) {
        Runnable action = refill;
        if (action != null && written.get() - taken.get() < PIECE_FRAMES) {
            try {
                action.run();
            } catch (RuntimeException e) {
                refill = null;
                LOG.warn("The audio agent failed between frames, and now mixes only in them", e);
            }
        }
        long first = taken.get();
        int frames = (int) Math.min(PIECE_FRAMES, written.get() - first);
        for (int i = 0; i < piece.length; i++) {
            piece[i] = i < 2 * frames ? ring[(int) ((2 * first + i) % ring.length)] : 0;
        }
        taken.addAndGet(frames);
    }

    /** Closes the device. It waits a moment for a driver that hangs, and no longer. */
    @Override
    public void close() {
        closed = true;
        LockSupport.unpark(thread);
        try {
            thread.join(RETRY_PERIOD.toMillis());
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
