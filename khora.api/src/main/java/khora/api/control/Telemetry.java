package khora.api.control;

import java.util.OptionalDouble;

/** What the DCC knows at one tick. Valid during the call that it is passed to. */
public interface Telemetry {
    /** Returns the seconds since the DCC started, on its own clock. */
    double seconds();

    /** Returns the length of a frame at the game's own rate. */
    double baseTargetMs();

    /** Returns the length of a frame as the last tick's advice left it. */
    double targetMs();

    /** Returns the number of live entities. */
    int entityCount();

    /** Returns the work time of recent frames, which leaves out any waiting for the next. */
    Series workMs();

    /**
     * Returns the work time of recent frames as a share of their target: above 1, a frame was missed. Frames that ran
     * cold code, just after the start, a hot-plug or a strategy's first use, are left out.
     */
    Series load();

    /** Returns a sensor's latest reading, or nothing if no sensor knows it. */
    OptionalDouble reading(Metric metric);
}
