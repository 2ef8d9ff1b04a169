package khora.dcc.link;

import khora.api.spi.Decision;
import org.jspecify.annotations.Nullable;

/**
 * Why something was decided.
 *
 * @param source the bundle that brought it about, or {@link #DCC}
 * @param decision the figures behind a change of an agent's strategy or level
 */
public record Cause(String reason, String source, @Nullable Decision decision) {
    public static final String DCC = "khora.dcc";

    public Cause(String reason, String source) {
        this(reason, source, null);
    }
}
