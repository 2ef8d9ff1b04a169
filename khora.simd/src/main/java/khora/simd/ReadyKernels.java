package khora.simd;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/** Holds the scalar kernels until the fastest ones have been compiled, and sees to that without getting in a game's way. */
final class ReadyKernels {
    /** A game's own code needs the JIT first. The vector kernels would keep it busy for about a second. */
    private static final Duration HEAD_START = Duration.ofSeconds(1);

    private static final AtomicBoolean STARTED = new AtomicBoolean();
    private static volatile Kernels ready = Kernels.scalar();

    private ReadyKernels() {}

    @SuppressWarnings("ThreadPriorityCheck") // WarmUp pauses on a thread of this priority.
    static Kernels get() {
        if (!STARTED.get() && !STARTED.getAndSet(true)) {
            Thread.ofPlatform()
                    .name("khora-warm-up")
                    .daemon()
                    .priority(Thread.MIN_PRIORITY)
                    .start(ReadyKernels::warmUp);
        }
        return ready;
    }

    static Kernels publish(Kernels fastest) {
        STARTED.set(true);
        ready = fastest;
        return fastest;
    }

    private static void warmUp() {
        LockSupport.parkNanos(HEAD_START.toNanos());
        if (VectorSupport.BITS > 0) {
            ready = WarmUp.compiledOr(Kernels.scalar(), vectorKernels(), WarmUpWorkloads::kernels);
        }
    }

    /** A method of its own, so that a JVM without the Vector API never loads the class. */
    private static Kernels vectorKernels() {
        return new VectorKernels();
    }
}
