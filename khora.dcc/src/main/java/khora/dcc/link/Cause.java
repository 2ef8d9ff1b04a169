package khora.dcc.link;

/**
 * Why something was decided.
 *
 * @param source the bundle that brought it about, or {@link #DCC}
 */
public record Cause(String reason, String source) {
    public static final String DCC = "khora.dcc";
}
