package khora.api.control;

import java.util.OptionalDouble;

/** Turns a counter into a rate, for a sensor to keep in a field. */
public final class Rate {
    private double lastTotal = Double.NaN;
    private double lastSeconds;

    /** Creates a rate that has seen no count. */
    public Rate() {}

    /** Returns the growth per second since the last call; nothing at the first, or if the counter has been reset. */
    public OptionalDouble of(double total, double seconds) {
        double rate = (total - lastTotal) / (seconds - lastSeconds);
        lastTotal = total;
        lastSeconds = seconds;
        return rate >= 0 && Double.isFinite(rate) ? OptionalDouble.of(rate) : OptionalDouble.empty();
    }
}
