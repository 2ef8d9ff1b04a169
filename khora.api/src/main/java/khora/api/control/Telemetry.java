package khora.api.control;

import java.util.Map;
import java.util.OptionalDouble;
import khora.api.settings.Settings;

/** What the DCC knows at one tick. Valid during the call that it is passed to, on that call's thread. */
public interface Telemetry {
    /** Returns the seconds since the DCC started, on its own clock. */
    double seconds();

    /** Returns the length of a frame at the game's own rate. */
    double baseTargetMs();

    /** Returns the length of a frame as the last tick's advice left it. */
    double targetMs();

    /** Returns the share of a frame that the last budgets were made to fit. */
    double multiplier();

    /** Returns the number of live entities. */
    int entityCount();

    /** Returns the schedule's mode in the latest frame, such as "menu" or "playing". */
    String mode();

    /** Says whether the game shows a loading screen. */
    boolean isLoading();

    /** Returns the work time of recent frames, which leaves out any waiting for the next. */
    Series workMs();

    /**
     * Returns the work time of recent frames as a share of their target: above 1, a frame was missed. It leaves out
     * what says nothing of the frames to come: loading screens, calibration runs and the time lost to cold code.
     */
    Series load();

    /** Returns how many of the latest values of {@link #load} were measured with today's strategies and target. */
    int steadyFrames();

    /** Returns the GPU time of the recent frames for which a renderer reported one. */
    Series gpuMs();

    /** Returns each running agent's strategy, by the agent's name. */
    Map<String, String> strategies();

    /** Returns each running agent's quotes, costs and priority as of the last tick, by the agent's name. */
    default Map<String, AgentStatus> agents() {
        return Map.of();
    }

    /** Returns a sensor's latest reading, or nothing if no sensor knows it. */
    OptionalDouble reading(Metric metric);

    /** Returns the settings of the bundle that is being asked. */
    Settings settings();
}
