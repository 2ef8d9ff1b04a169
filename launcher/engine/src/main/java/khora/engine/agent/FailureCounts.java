package khora.engine.agent;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;

/** How often each system has failed, for monitors. It keeps only text, so it holds on to no plugin's classes. Any thread. */
public final class FailureCounts {
    private static final int MAX_SYSTEMS = 100;

    /**
     * The failures of one system.
     *
     * @param error what it threw the last time
     * @param lastNanos when that was, by {@link System#nanoTime}
     */
    public record Failures(String system, String bundle, long count, String error, long lastNanos) {}

    private final SequencedMap<List<String>, Failures> bySystem = new LinkedHashMap<>();

    synchronized void add(String system, String bundle, String error) {
        List<String> key = List.of(system, bundle);
        Failures before = bySystem.get(key);
        bySystem.put(
                key, new Failures(system, bundle, before == null ? 1 : before.count() + 1, error, System.nanoTime()));
        if (bySystem.size() > MAX_SYSTEMS) {
            bySystem.pollFirstEntry();
        }
    }

    synchronized void clear() {
        bySystem.clear();
    }

    /** Returns them in the order of their first failures. */
    public synchronized List<Failures> all() {
        return List.copyOf(bySystem.values());
    }
}
