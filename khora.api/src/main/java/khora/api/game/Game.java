package khora.api.game;

/**
 * A game. The launcher finds it through the {@value #MANIFEST_HEADER} header of its jar and makes one with its public
 * constructor. Both methods are called once, on the frame thread, before the first frame.
 */
public interface Game {
    /** The manifest header that holds the name of the game's class. */
    String MANIFEST_HEADER = "Khora-Game";

    /** Thrown by a game to refuse what the user asked for. The launcher shows only the message. */
    final class BadArgument extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        /** Creates an exception whose message names the argument and the fix. */
        public BadArgument(String message) {
            super(message);
        }
    }

    /** Declares systems, flows, queries, readers and codecs. Called whether the world is new or loaded. */
    void setUp(GameContext context);

    /** Fills a new world. Not called when a save is loaded. */
    void populate(GameContext context);
}
