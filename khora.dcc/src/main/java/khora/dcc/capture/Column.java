package khora.dcc.capture;

import static khora.dcc.capture.CaptureFormat.MAX_MILLIS;

import java.util.Locale;
import khora.dcc.link.AgentLink;

/**
 * A column of a capture's data file.
 *
 * @param subject the agent or the metric, or empty for a column of the whole frame
 * @param strategy the strategy's place in the scenario, from 1, or 0 for a column that is not about one
 */
public record Column(Kind kind, String subject, int strategy) {
    /** What a column holds. A number has a range, and a value that stands until the column has one. */
    public enum Kind {
        WORK_MS(0, CaptureFormat.MAX_SECONDS * 1e3, Double.NaN),
        TARGET_MS(0.01, MAX_MILLIS, Double.NaN),
        FPS(1, CaptureFormat.MAX_FPS, Double.NaN),
        STEPS(0, 1e6, Double.NaN),
        ENTITIES(0, Integer.MAX_VALUE, Double.NaN),
        LOADING(0, 1, 0),
        LATE(0, 1, 0),
        GAME_MODE,
        READING(-Double.MAX_VALUE, Double.MAX_VALUE, Double.NaN),
        STATE,
        MS(0, CaptureFormat.MAX_SECONDS * 1e3, 0),
        STRATEGY(1, AgentLink.MAX_STRATEGIES, 1),
        LEVEL(-Double.MAX_VALUE, Double.MAX_VALUE, 0),
        SHARE_DONE(0, 1, 1),
        QUOTE_MS(0, MAX_MILLIS, Double.NaN),
        QUALITY(0, 1, Double.NaN),
        MODE,
        PRIORITY(CaptureFormat.MIN_PRIORITY, CaptureFormat.MAX_FACTOR, Double.NaN),
        SIZE(0, Integer.MAX_VALUE, Double.NaN);

        final double least;
        final double most;
        final double initial;

        Kind(double least, double most, double initial) {
            this.least = least;
            this.most = most;
            this.initial = initial;
        }

        /** Creates a kind that holds text. */
        Kind() {
            this(0, 0, 0);
        }

        public Column ofFrame() {
            return new Column(this, "", 0);
        }

        public Column of(String subject) {
            return new Column(this, subject, 0);
        }

        /** Returns the column of an agent's strategy, given by its index from 0. */
        public Column of(String agent, int strategy) {
            return new Column(this, agent, strategy + 1);
        }

        boolean mayBeNone() {
            return this == READING || this == QUOTE_MS || this == SIZE;
        }
    }

    /** Returns a header such as {@code work_ms}, {@code ms:render} or {@code quote_ms.2:render}. */
    String header() {
        return kind.name().toLowerCase(Locale.ROOT)
                + (strategy > 0 ? "." + strategy : "")
                + (subject.isEmpty() && kind != Kind.READING ? "" : ":" + subject);
    }
}
