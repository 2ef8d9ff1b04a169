package khora.simd;

/** Holds the scalar kernels until a thread of its own has the fastest ones. Loading the class starts that thread. */
final class ReadyKernels {
    private static volatile Kernels ready = Kernels.scalar();

    static {
        Thread.ofPlatform().name("khora-warm-up").daemon().start(ReadyKernels::warmUp);
    }

    private ReadyKernels() {}

    static Kernels get() {
        return ready;
    }

    private static void warmUp() {
        ready = Kernels.fastest();
    }
}
