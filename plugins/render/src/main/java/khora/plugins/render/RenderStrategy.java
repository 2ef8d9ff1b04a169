package khora.plugins.render;

import java.util.Locale;
import khora.api.agent.Strategy;

/**
 * The render agent's strategies, from the lowest detail to the highest. Two with the same detail draw the same picture.
 */
enum RenderStrategy {
    DOTS(Detail.DOTS, false, 4),
    BLOCKS(Detail.BLOCKS, false, 9),
    GL_BLOCKS(Detail.BLOCKS, true, 8),
    SPRITES(Detail.SPRITES, false, 22),
    GL_SPRITES(Detail.SPRITES, true, 10);

    /** The time for clearing the surface and drawing a HUD. */
    private static final double FIXED_MILLIS = 0.3;

    /** OpenGL is at least this many times slower when its driver is a software renderer. */
    private static final double SOFTWARE_FACTOR = 8;

    final Detail detail;
    final boolean usesDevice;

    /**
     * A first guess, measured on the swarm. It is low on purpose, as the DCC only corrects the quotes that it tries.
     */
    private final double nanosPerSprite;

    RenderStrategy(Detail detail, boolean usesDevice, double nanosPerSprite) {
        this.detail = detail;
        this.usesDevice = usesDevice;
        this.nanosPerSprite = nanosPerSprite;
    }

    static RenderStrategy named(String strategy) {
        return valueOf(strategy.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    Strategy quote(int visibleSprites, boolean accelerated) {
        double millis = FIXED_MILLIS + visibleSprites * nanosPerSprite / 1e6;
        return Strategy.of(
                name().toLowerCase(Locale.ROOT).replace('_', '-'),
                usesDevice && !accelerated ? millis * SOFTWARE_FACTOR : millis,
                detail.quality);
    }
}
