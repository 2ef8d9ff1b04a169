package khora.api.layout;

import static java.util.Objects.requireNonNull;

import java.util.Optional;

/**
 * What an advisor recommends for one component, and why. Among several advisors the highest expected speed-up wins, and
 * a tie goes to the first bundle by name. Immutable; any thread.
 */
public final class LayoutAdvice {
    /** Has no opinion. */
    public static final LayoutAdvice KEEP = new LayoutAdvice(Layout.AUTO, 1, "");

    private final Layout layout;
    private final double speedUp;
    private final String reason;

    private LayoutAdvice(Layout layout, double speedUp, String reason) {
        this.layout = layout;
        this.speedUp = speedUp;
        this.reason = requireNonNull(reason, "Advice needs a reason");
    }

    /**
     * Recommends a layout, which may be the present one.
     *
     * @param speedUp how many times faster the component's use should be in it than in the next best: 1 or more
     * @param reason why, with the figures that it rests on
     */
    public static LayoutAdvice use(Layout layout, double speedUp, String reason) {
        if (requireNonNull(layout) == Layout.AUTO || !(speedUp >= 1 && Double.isFinite(speedUp))) {
            throw new IllegalArgumentException("Advice needs FIELDS, ROWS or SPLIT and a speed-up of 1 or more, not "
                    + layout + " and " + speedUp + ".");
        }
        return new LayoutAdvice(layout, speedUp, reason);
    }

    /** Returns the layout, or nothing for {@link #KEEP}. */
    public Optional<Layout> layout() {
        return layout == Layout.AUTO ? Optional.empty() : Optional.of(layout);
    }

    /** Returns the expected speed-up. */
    public double speedUp() {
        return speedUp;
    }

    /** Returns the reason. */
    public String reason() {
        return reason;
    }
}
