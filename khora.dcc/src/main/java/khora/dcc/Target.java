package khora.dcc;

/**
 * How long a frame should last, and why.
 *
 * @param source who brought it about
 */
public record Target(long nanos, String reason, String source) {
    public double millis() {
        return nanos / 1e6;
    }
}
