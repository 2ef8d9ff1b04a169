package khora.api.game;

/** How the mouse pointer looks over the window. More may be added. */
public enum Cursor {
    ARROW,
    HAND,
    TEXT,
    CROSSHAIR,
    HIDDEN,

    /** Hidden, and kept from leaving. The mouse's position then has no bounds, so only its changes mean something. */
    CAPTURED
}
