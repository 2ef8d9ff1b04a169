package khora.plugins.render;

/** How much of each copy in a crowd is drawn. */
enum Detail {
    /** One pixel of the sprite's average colour. */
    DOTS(0.2),
    /** A small square of that colour. */
    BLOCKS(0.55),
    /** The sprite itself. */
    SPRITES(1);

    final double quality;

    Detail(double quality) {
        this.quality = quality;
    }
}
