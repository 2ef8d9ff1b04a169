package khora.api.spi;

import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Counts errors by kind, so that one that comes in every frame of a week is told once and then only at its 10th, 100th
 * and so on. It remembers the kinds that it has seen last. Thread-safe.
 */
public final class Repeats {
    private static final int KINDS = 1024;

    private final LinkedHashMap<String, Long> counts = new LinkedHashMap<>(16, 0.75f, true);

    /** Creates a count of nothing. */
    public Repeats() {}

    /** Returns a message without its figures, so that errors which differ in an id or a frame are of one kind. */
    public static String kindOf(@Nullable String message) {
        return String.valueOf(message).replaceAll("\\d+", "#");
    }

    /** Counts an error, and returns its count if that is one to tell; otherwise 0. */
    public synchronized long count(String kind) {
        long count = counts.merge(kind, 1L, Long::sum);
        if (counts.size() > KINDS) {
            counts.pollFirstEntry();
        }
        long rest = count;
        while (rest % 10 == 0) {
            rest /= 10;
        }
        return rest == 1 ? count : 0;
    }
}
