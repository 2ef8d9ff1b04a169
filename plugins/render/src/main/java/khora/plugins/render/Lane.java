package khora.plugins.render;

import java.util.Locale;
import khora.api.agent.Strategy;

/** The ways of drawing, from the plainest to the finest. Two lanes of one detail give the same picture. */
enum Lane {
    DOTS(Detail.DOTS, false, 2),
    BLOCKS(Detail.BLOCKS, false, 3.5),
    GL_BLOCKS(Detail.BLOCKS, true, 3),
    SPRITES(Detail.SPRITES, false, 7),
    GL_SPRITES(Detail.SPRITES, true, 4);

    /** Clearing the surface and drawing a HUD. */
    private static final double FIXED_MILLIS = 0.2;

    /** At least so much dearer is OpenGL where a driver on the CPU stands in for a GPU. */
    private static final double SOFTWARE_FACTOR = 8;

    final Detail detail;
    final boolean usesDevice;

    /** A first guess, from the swarm. It errs low, because the DCC corrects a quote only by trying the strategy. */
    private final double nanosPerEntity;

    Lane(Detail detail, boolean usesDevice, double nanosPerEntity) {
        this.detail = detail;
        this.usesDevice = usesDevice;
        this.nanosPerEntity = nanosPerEntity;
    }

    static Lane named(String strategy) {
        return valueOf(strategy.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    Strategy quote(int entities, boolean accelerated) {
        double millis = FIXED_MILLIS + entities * nanosPerEntity / 1e6;
        return Strategy.of(
                name().toLowerCase(Locale.ROOT).replace('_', '-'),
                usesDevice && !accelerated ? millis * SOFTWARE_FACTOR : millis,
                detail.quality);
    }
}
