package khora.dcc.capture;

import java.nio.file.Path;

/**
 * The names and limits that the writer and the reader of a capture share.
 *
 * <p>In the data file, an empty cell repeats the one above it, and a row may leave out the empty cells at its end. The
 * name of an agent or a metric only appears in a header, after a prefix, so that no spreadsheet takes it for a formula.
 */
public final class CaptureFormat {
    /** A simulated run keeps every frame in memory, so their number is limited. */
    public static final int MAX_FRAMES = 1_000_000;

    /** The limit on frames times agents, for the same reason. */
    public static final int MAX_AGENT_FRAMES = 5_000_000;

    public static final int MAX_SECONDS = 86_400;
    public static final int MAX_MILLIS = 600_000;
    public static final double MAX_FACTOR = 1e4;
    public static final double MIN_PRIORITY = 0.001;
    public static final int MAX_FPS = 1000;

    /** A quote counts as at least this, so that a measured time can be stated as a multiple of it. */
    public static final double MIN_QUOTE_MS = 0.001;

    /** A time below this is mostly the scheduler's overhead, and says nothing about the load. */
    public static final double NEGLIGIBLE_MS = 0.05;

    static final long MAX_DATA_BYTES = 256L << 20;

    /** The cell of a reading that is not known, or of a strategy that is not on offer. */
    static final String NONE = "none";

    private CaptureFormat() {}

    /** Returns the data file that is written beside a scenario. */
    public static Path dataFileOf(Path scenario) {
        return scenario.resolveSibling(
                String.valueOf(scenario.getFileName()).replaceFirst("(?i)\\.toml$", "") + ".frames.csv");
    }

    /** Returns the number of fixed steps in a frame that is on time. Costs are stated for such a frame. */
    public static int usualSteps(int stepsPerSecond, double fps) {
        return Math.max(1, (int) Math.ceil(stepsPerSecond / fps - 1e-3));
    }
}
