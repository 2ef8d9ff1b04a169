package khora.dcc.link;

import java.util.Map;
import khora.api.control.AgentMode;

/**
 * The user's settings for the DCC.
 *
 * @param multiplierFloor the lowest multiplier that the PID controller may set
 * @param modes by agent; they override the modes that the game sets
 * @param priorities by agent; they replace the priorities in the agents' profiles
 */
public record ControlSettings(
        double fps,
        double multiplierFloor,
        double memoryBytes,
        double vramBytes,
        Map<String, AgentMode> modes,
        Map<String, Double> priorities) {
    public static final double DEFAULT_FLOOR = 0.3;

    public static ControlSettings of(double fps) {
        return new ControlSettings(
                fps, DEFAULT_FLOOR, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, Map.of(), Map.of());
    }

    public ControlSettings withFps(double rate) {
        return new ControlSettings(rate, multiplierFloor, memoryBytes, vramBytes, modes, priorities);
    }

    /**
     * Returns the length of a frame. It is rounded up, so that a frame at the fixed step's rate always holds one step.
     */
    public long frameNanos() {
        return (long) Math.ceil(1e9 / fps);
    }
}
