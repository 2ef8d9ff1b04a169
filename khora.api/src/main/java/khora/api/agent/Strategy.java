package khora.api.agent;

/** One way of working that an agent offers, with what it expects that to cost. Immutable. */
public final class Strategy {
    private final String name;
    private final double millis;
    private final double quality;
    private final long memoryBytes;
    private final long vramBytes;

    private Strategy(String name, double millis, double quality, long memoryBytes, long vramBytes) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("A strategy needs a name.");
        }
        if (!(millis >= 0 && Double.isFinite(millis)) || memoryBytes < 0 || vramBytes < 0) {
            throw new IllegalArgumentException(
                    "The costs of the strategy " + name + " must be finite and not negative.");
        }
        if (!(quality >= 0 && quality <= 1)) {
            throw new IllegalArgumentException(
                    "The quality of the strategy " + name + " must be from 0 to 1, not " + quality + ".");
        }
        this.name = name;
        this.millis = millis;
        this.quality = quality;
        this.memoryBytes = memoryBytes;
        this.vramBytes = vramBytes;
    }

    /**
     * Returns a strategy that needs no memory worth counting.
     *
     * @param millis the expected time per frame; a rough guess will do, since the DCC measures
     * @param quality how good the result is, from 0 to 1
     */
    public static Strategy of(String name, double millis, double quality) {
        return new Strategy(name, millis, quality, 0, 0);
    }

    /** Returns a copy that needs this much memory. */
    public Strategy withMemory(long bytes) {
        return new Strategy(name, millis, quality, bytes, vramBytes);
    }

    /** Returns a copy that needs this much video memory. */
    public Strategy withVram(long bytes) {
        return new Strategy(name, millis, quality, memoryBytes, bytes);
    }

    /** Returns the name. */
    public String name() {
        return name;
    }

    /** Returns the quoted time per frame. */
    public double millis() {
        return millis;
    }

    /** Returns the quality. */
    public double quality() {
        return quality;
    }

    /** Returns the memory needed. */
    public long memoryBytes() {
        return memoryBytes;
    }

    /** Returns the video memory needed. */
    public long vramBytes() {
        return vramBytes;
    }

    @Override
    public String toString() {
        return name;
    }
}
