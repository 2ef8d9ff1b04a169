package khora.engine.settings;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import khora.api.settings.Setting;
import khora.api.settings.Settings;
import org.jspecify.annotations.Nullable;

/**
 * The settings as agents read them. They can change the simulation, so they change only between frames, and a trace holds them.
 * Frame thread, except that any thread may read through a view.
 */
public final class AgentSettings {
    /** The values in the tables of the bundles that have had an agent, by bundle and key. A table without any is left out. */
    public record Values(Map<String, Map<String, Object>> byBundle) {
        public static final Values NONE = new Values(Map.of());
    }

    private final Supplier<Configuration> store;
    private final Set<String> bundles = new HashSet<>();
    private volatile Values values = Values.NONE;
    private @Nullable Configuration latched;
    private boolean dictated;
    private Consumer<Values> listener = _ -> {};

    public AgentSettings(Supplier<Configuration> store) {
        this.store = store;
    }

    /** Returns the view for an agent that is about to join. */
    public Settings viewFor(String bundle) {
        if (bundles.add(bundle)) {
            latched = null;
            latch();
        }
        return new Settings() {
            @Override
            public <T> T get(Setting<T> setting) {
                Object value = values.byBundle().getOrDefault(bundle, Map.of()).get(setting.key());
                return value == null
                        ? setting.fallback()
                        : setting.convert(value).orElse(setting.fallback());
            }
        };
    }

    /** Takes over the edits that have been made since the last call. */
    public void latch() {
        Configuration current = store.get();
        if (current == latched || dictated) {
            return;
        }
        latched = current;
        Map<String, Map<String, Object>> byBundle = new TreeMap<>();
        bundles.forEach(bundle -> byBundle.put(bundle, current.valuesOf(bundle)));
        byBundle.values().removeIf(Map::isEmpty);
        if (!byBundle.equals(values.byBundle())) {
            change(new Values(byBundle));
        }
    }

    private void change(Values next) {
        values = next;
        listener.accept(next);
    }

    /** Sets the values that a trace holds, and ignores this machine's settings from now on. */
    public void dictate(Values recorded) {
        dictated = true;
        change(recorded);
    }

    /** Sets the values without telling anyone, for a frame that is run again. */
    public void substitute(Values kept) {
        values = kept;
    }

    public Values values() {
        return values;
    }

    public void onChange(Consumer<Values> next) {
        listener = next;
    }
}
