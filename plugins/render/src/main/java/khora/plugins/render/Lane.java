package khora.plugins.render;

import java.util.Locale;
import khora.api.agent.Strategy;

/** The ways of drawing a crowd, cheapest first. */
enum Lane {
    /** One pixel of the sprite's average colour. */
    DOTS(0.2, 2),
    /** A small square of that colour. */
    BLOCKS(0.55, 3.5),
    /** The sprite itself, with a shadow. */
    SPRITES(1, 7);

    /** Clearing the surface and drawing a HUD. */
    private static final double FIXED_MILLIS = 0.2;

    private final double quality;

    /** A first guess, from the swarm. It errs low, because the DCC corrects a quote only by trying the strategy. */
    private final double nanosPerEntity;

    Lane(double quality, double nanosPerEntity) {
        this.quality = quality;
        this.nanosPerEntity = nanosPerEntity;
    }

    Strategy quote(int entities) {
        return Strategy.of(name().toLowerCase(Locale.ROOT), FIXED_MILLIS + entities * nanosPerEntity / 1e6, quality);
    }
}
