package khora.api.control;

import java.nio.file.Path;
import khora.api.settings.Settings;

/** Where a sensor reports. Valid during the call that it is passed to. */
public interface Readings {
    /** Returns the folder that holds {@code sys} and {@code proc}: the root, unless the user gave another. */
    Path root();

    /** Reports a finite value. */
    void put(Metric metric, double value);

    /** Returns the seconds since the engine started, for turning counters into rates. */
    double seconds();

    /** Returns the settings of the sensor's bundle. */
    Settings settings();
}
