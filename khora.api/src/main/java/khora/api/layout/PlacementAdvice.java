package khora.api.layout;

import static java.util.Objects.requireNonNull;

import java.util.Optional;

/**
 * A recommendation to the author of a component, to declare another placement on its record. Placement decides the order
 * of rows, so the engine only reports this advice. Immutable; any thread.
 */
public final class PlacementAdvice {
    /** Has no opinion. */
    public static final PlacementAdvice KEEP = new PlacementAdvice(Optional.empty(), 1, "");

    private final Optional<Placement> placement;
    private final double speedUp;
    private final String reason;

    private PlacementAdvice(Optional<Placement> placement, double speedUp, String reason) {
        this.placement = placement;
        this.speedUp = speedUp;
        this.reason = requireNonNull(reason, "Advice needs a reason");
    }

    /**
     * Recommends a placement. Among several advisors the highest speed-up wins, so naming the present placement can
     * silence another's advice.
     *
     * @param speedUp how many times faster the component's use should be with it than with the other: 1 or more
     * @param reason why, with the figures that it rests on
     */
    public static PlacementAdvice declare(Placement placement, double speedUp, String reason) {
        if (!(speedUp >= 1 && Double.isFinite(speedUp))) {
            throw new IllegalArgumentException("Advice needs a speed-up of 1 or more, not " + speedUp + ".");
        }
        return new PlacementAdvice(Optional.of(placement), speedUp, reason);
    }

    /** Returns the placement, or nothing for {@link #KEEP}. */
    public Optional<Placement> placement() {
        return placement;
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
