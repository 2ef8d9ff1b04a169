package khora.api.schedule;

/**
 * A part of the frame. Phases run one after another, each ended by a fence at which its commands are applied.
 *
 * @param name what identifies it
 */
public record Phase(String name) {
    /** Once a frame, before the fixed steps. */
    public static final Phase INPUT = new Phase("input");

    /** Once per fixed step: no, one or several times a frame. Systems are here unless they say otherwise. */
    public static final Phase SIMULATE = new Phase("simulate");

    /** Once a frame, after the fixed steps. */
    public static final Phase UPDATE = new Phase("update");

    /** Once a frame, after the flows have published their views. */
    public static final Phase RENDER = new Phase("render");

    @Override
    public String toString() {
        return name;
    }
}
