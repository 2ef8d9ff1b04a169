package khora.api.game;

/** The keyboard as it stood when the frame began. Any system may read it. */
public interface Input {
    /** Says whether a key is held. */
    boolean isDown(Key key);
}
