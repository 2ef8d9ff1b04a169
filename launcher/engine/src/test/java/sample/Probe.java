package sample;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/** What a test's bundles and the test itself both see. The test game shares this package. */
public final class Probe {
    public static final Map<String, Object> SEEN = new ConcurrentHashMap<>();

    private Probe() {}

    /** Waits until the test has put something under a key, and does not let an interrupt end the wait. */
    public static void await(String key) {
        while (!SEEN.containsKey(key)) {
            Thread.interrupted();
            LockSupport.parkNanos(1_000_000);
        }
    }
}
