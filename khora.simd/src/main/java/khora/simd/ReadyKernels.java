package khora.simd;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/** Holds the scalar kernels until the fastest ones have been compiled, and sees to that without getting in a game's way. */
final class ReadyKernels {
    /**
     * A game's own code needs the JIT first, and the vector kernels would keep it busy for a second or two. So they wait for a
     * period in which it has worked less than this.
     */
    private static final long CALM_MILLIS = 400;

    private static final Duration PERIOD = Duration.ofSeconds(1);
    private static final int MAX_PERIODS = 10;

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
        if (VectorSupport.BITS > 0) {
            awaitCalm(
                    ManagementFactory.getCompilationMXBean()::getTotalCompilationTime,
                    () -> LockSupport.parkNanos(PERIOD.toNanos()));
            ready = WarmUp.compiledOr(Kernels.scalar(), vectorKernels(), WarmUpWorkloads::kernels);
        }
    }

    /** Lets periods pass until the JIT, whose milliseconds of work so far are given, has had a calm one. */
    static void awaitCalm(LongSupplier compilingMillis, Runnable period) {
        for (int i = 0; i < MAX_PERIODS; i++) {
            long before = compilingMillis.getAsLong();
            period.run();
            if (compilingMillis.getAsLong() - before < CALM_MILLIS) {
                return;
            }
        }
    }

    /** A method of its own, so that a JVM without the Vector API never loads the class. */
    private static Kernels vectorKernels() {
        return new VectorKernels();
    }
}
