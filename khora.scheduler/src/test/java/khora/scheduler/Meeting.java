package khora.scheduler;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Holds threads until so many different ones have come, which proves that they were working at the same time. */
final class Meeting {
    private final Set<Thread> arrived = ConcurrentHashMap.newKeySet();
    private final CountDownLatch missing;

    Meeting(int threads) {
        missing = new CountDownLatch(threads);
    }

    void attend() {
        if (arrived.add(Thread.currentThread())) {
            missing.countDown();
        }
        await(missing);
    }

    Set<Thread> threads() {
        return arrived;
    }

    /** The time limit only turns a hang into a failure. */
    static void await(CountDownLatch latch) {
        try {
            if (!latch.await(20, TimeUnit.SECONDS)) {
                throw new AssertionError("The other threads never came.");
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
