package khora.examples.platformer;

import java.util.List;
import khora.api.render.Animation;
import khora.api.render.Font;
import khora.api.render.Sprite;

/** The sprites and the font. */
final class Art {
    private static final List<Sprite> CELLS =
            Sprite.load(Art.class, "sprites.png").cut(16, 16);

    static final Animation HERO_STANDS = Animation.of(CELLS.subList(0, 2), 0.6, 0.4);
    static final Animation HERO_RUNS = Animation.of(CELLS.subList(2, 6), 0.09);
    static final Sprite HERO_RISES = CELLS.get(6);
    static final Sprite HERO_FALLS = CELLS.get(7);
    static final Animation BEETLE = Animation.of(CELLS.subList(8, 10), 0.18);
    static final Animation BEETLE_SQUASHED =
            Animation.of(CELLS.subList(10, 12), 0.25).once();
    static final Animation FIREFLY = Animation.of(CELLS.subList(12, 14), 0.1);
    static final Sprite KEY = CELLS.get(14);

    private static final Sprite PROPS = Sprite.load(Art.class, "props.png");
    static final Sprite LAMP = PROPS.region(0, 0, 16, 32);
    static final Sprite LIT_LAMP = PROPS.region(16, 0, 16, 32);
    static final Sprite DOOR = PROPS.region(32, 0, 32, 32);
    static final Sprite LOCKED_DOOR = PROPS.region(64, 0, 32, 32);
    static final Sprite RAFT = PROPS.region(96, 0, 32, 6);

    static final Sprite GLOW = Sprite.load(Art.class, "glow.png");

    /** The first file has only ASCII, and the second takes over for Russian. */
    static final Font FONT = Font.load(Art.class, "text/lantern.ttf", "text/lantern-cyrillic.otf");

    private Art() {}
}
