package khora.api.game;

/** A key, named for its place on a US keyboard. */
public enum Key {
    LEFT,
    RIGHT,
    UP,
    DOWN,
    W,
    A,
    S,
    D,
    SPACE,
    ENTER,
    ESCAPE
}
