package khora.api.inspect;

import khora.api.settings.Tunable;

/** An OSGi service that watches the engine. One that keeps throwing or hanging is quarantined. */
public interface Monitor extends Tunable {
    /**
     * Is called about five times a second on a thread of the engine's, never the frame thread, and not during a replay.
     * The console may be kept until the bundle stops.
     */
    void watch(Console console);
}
