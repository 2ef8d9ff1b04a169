package khora.media.text;

import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/** A map that drops what was used longest ago once its values together weigh too much. Looking up allocates nothing. */
final class BoundedCache<K, V> {
    private record Weighed<V>(V value, int weight) {}

    private final LinkedHashMap<K, Weighed<V>> entries = new LinkedHashMap<>(64, 0.75f, true);
    private final long limit;
    private long weight;

    BoundedCache(long limit) {
        this.limit = limit;
    }

    @Nullable
    V get(K key) {
        Weighed<V> entry = entries.get(key);
        return entry == null ? null : entry.value();
    }

    /** Adds a value under a new key. */
    void put(K key, V value, int itsWeight) {
        entries.put(key, new Weighed<>(value, itsWeight));
        for (weight += itsWeight; weight > limit && entries.size() > 1; ) {
            weight -= entries.pollFirstEntry().getValue().weight();
        }
    }
}
