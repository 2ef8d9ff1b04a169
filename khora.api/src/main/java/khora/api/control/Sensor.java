package khora.api.control;

import khora.api.settings.Tunable;

/** Reads something about the machine. Register it as an OSGi service. */
@FunctionalInterface
public interface Sensor extends Tunable {
    /**
     * Reports what it knows now, and leaves out what it does not: unknown is never zero. Called a few times a second on a
     * thread for sensors, so it may do I/O.
     */
    void read(Readings readings);
}
