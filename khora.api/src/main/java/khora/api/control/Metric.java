package khora.api.control;

/**
 * Something that a sensor can read. A plugin may define its own; if several sensors read one, the highest value counts.
 *
 * @param name what identifies it
 */
public record Metric(String name) {
    /** The processor's temperature, at its hottest spot. */
    public static final Metric CELSIUS = new Metric("celsius");

    /**
     * The processor's temperature less the one at which it slows itself down, at the spot where that is highest. It is
     * negative while there is headroom. Where only {@link #CELSIUS} is known, the limit is taken to be 100 degrees.
     */
    public static final Metric CELSIUS_OVER_LIMIT = new Metric("celsiusOverLimit");

    /** 1 while the processor reports that it keeps slowing itself down for heat, and otherwise 0. */
    public static final Metric THERMAL_THROTTLING = new Metric("thermalThrottling");

    /** 1 while the game's window is minimised or hidden. The engine reports it, and leaves it out otherwise. */
    public static final Metric WINDOW_HIDDEN = new Metric("windowHidden");

    /** The charge of the system's batteries, from 0 to 100. */
    public static final Metric BATTERY_PERCENT = new Metric("batteryPercent");

    /** 1 on mains power, 0 on battery. */
    public static final Metric ON_MAINS = new Metric("onMains");

    /** The share of some memory limit that is in use, from 0 to 1. */
    public static final Metric MEMORY_PRESSURE = new Metric("memoryPressure");

    /** The container's memory limit. */
    public static final Metric MEMORY_LIMIT_BYTES = new Metric("memoryLimitBytes");

    /** How much of that limit is in use, less the page cache that can be dropped. */
    public static final Metric MEMORY_USED_BYTES = new Metric("memoryUsedBytes");

    /** The container's CPU quota, in cores. */
    public static final Metric CPU_LIMIT = new Metric("cpuLimit");

    /** The share of the time since the last reading for which the container was held back by its CPU quota. */
    public static final Metric CPU_THROTTLED = new Metric("cpuThrottled");

    /** The heap that survived the last collections. */
    public static final Metric HEAP_BYTES = new Metric("heapBytes");

    /** How fast the whole JVM has allocated since the last reading. */
    public static final Metric ALLOCATED_BYTES_PER_SECOND = new Metric("allocatedBytesPerSecond");

    /** The share of the time since the last reading for which the collector stopped the game. */
    public static final Metric GC_PAUSED = new Metric("gcPaused");

    @Override
    public String toString() {
        return name;
    }
}
