import org.jspecify.annotations.NullMarked;

/** A headless server that embeds Khora: a world for each room, stepped twenty times a second. */
@NullMarked
module khora.examples.server {
    requires khora.engine;
}
