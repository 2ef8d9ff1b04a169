package khora.api.settings;

import java.util.List;

/** Something that may have settings. Every extension point is one. */
public interface Tunable {
    /** Returns the keys that it reads from its bundle's table. Called once, on the thread that loads plugins. */
    default List<Setting<?>> settings() {
        return List.of();
    }
}
