package khora.engine.trace;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import khora.api.game.InputEvent;
import khora.api.game.Key;
import khora.api.spi.Injection;
import khora.api.spi.Repack;
import khora.dcc.link.FrameTarget;
import khora.dcc.link.GrantedBudget;
import khora.engine.input.InputState;
import khora.engine.plugin.BundleId;
import khora.engine.settings.AgentSettings;
import org.jspecify.annotations.Nullable;

/** One line of a trace. The entries before a {@link Frame} took effect before that frame ran. */
public sealed interface TraceEntry {
    /**
     * The state that the run began in, once its first agents had joined.
     *
     * @param rules the format whose rules it simulated by. It is 1 in a format 2 only if the run was itself a replay
     */
    record Start(int format, int rules, long stateHash, int stepsPerSecond, boolean headless) implements TraceEntry {}

    /** The entries before this one belong to the start, and those after it to the first frame. Not in format 1. */
    record Ready() implements TraceEntry {}

    /**
     * A save is loaded. Its bytes follow as {@link SaveBytes}. Not in format 1.
     *
     * @param stateHash the hash of the world that the load replaces
     * @param failure why the load failed, in the words that follow the file's name, or null
     */
    record Load(
            String file,
            Trigger trigger,
            long stateHash,
            long bytes,
            @Nullable String failure) implements TraceEntry {
        /** What made the run load, which decides when a replay does. */
        public enum Trigger {
            /** The run began from the save. */
            START,
            /** The game had asked the engine for it, or the embedder loaded. It happens before the frame. */
            REQUEST,
            /** The game's code called the world, and will do so again in a replay. */
            CALL
        }
    }

    /** The next piece of the save that the last {@link Load} read. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record SaveBytes(byte[] data) implements TraceEntry {}

    /**
     * The trace was begun while the game ran. Its starting save holds the world, and this holds what a save does not. It
     * comes once, just before the first frame. Not in format 1.
     *
     * @param number the number that the first frame had in the recorded run
     * @param accumulated the time past the last fixed step before that frame, in billionths of a step
     */
    record Resume(Launch launch, long number, long accumulated, InputState.Copy input) implements TraceEntry {}

    /** The values that the game was handed. A world that is loaded does not show them, yet its systems may use them. */
    record Launch(long seed, OptionalInt entities) {
        @Override
        public String toString() {
            return "--seed " + seed
                    + (entities.isPresent() ? " and --entities " + entities.getAsInt() : " and no --entities");
        }
    }

    /** The bundles that offer agents from this frame on. */
    record BundlesChanged(List<BundleId> bundles) implements TraceEntry {}

    /** An agent joins, with its first budget. */
    record AgentJoined(String agent, String source, GrantedBudget budget) implements TraceEntry {}

    record AgentLeft(String agent) implements TraceEntry {}

    record BudgetChanged(String agent, GrantedBudget budget) implements TraceEntry {}

    record TargetChanged(FrameTarget target) implements TraceEntry {}

    /** A component's layout changes. That affects the speed of frames, and never their result. */
    record LayoutChanged(Repack repack) implements TraceEntry {}

    /** The schedule's mode, which any thread may have set. Only in format 1. */
    record ModeChanged(String mode) implements TraceEntry {}

    /** The request from outside the fixed steps that each frame from this one on began with, or null for none. */
    record ModeRequested(@Nullable String mode) implements TraceEntry {}

    /** The screen's size in points. */
    record ScreenResized(InputState.Size size) implements TraceEntry {}

    /** One event of this frame's input. Not in format 1. */
    record InputReceived(InputEvent event) implements TraceEntry {}

    /** How far the sticks and triggers are pushed from this frame on. Not in format 1. */
    record StrengthsChanged(Map<String, Float> strengths) implements TraceEntry {}

    /** The keys of the actions that the player has rebound, from this frame on. Not in format 1. */
    record BindingsChanged(Map<String, List<Key>> bindings) implements TraceEntry {}

    /** The keys that are held from this frame on, and this frame's scrolling and typing. Only in format 1. */
    record KeysChanged(List<String> held, float wheel, String typed) implements TraceEntry {}

    /** The mouse's position on the screen and in the world. */
    record MouseMoved(float x, float y, float worldX, float worldY) implements TraceEntry {}

    /**
     * A frame.
     *
     * @param nanos the time that it advanced by, or {@link #ONE_STEP}
     */
    record Frame(long nanos, int steps, List<String> skipped) implements TraceEntry {
        public static final long ONE_STEP = -1;
    }

    /** The settings that agents read from here on. Not in format 1. */
    record SettingsChanged(AgentSettings.Values values) implements TraceEntry {}

    /** An edit from a tool, or an event from another thread. Not in format 1. */
    record Injected(Injection injection) implements TraceEntry {}

    /** The state after the frame that follows. There is one for each second of steps. Not in format 1. */
    record Hash(long stateHash) implements TraceEntry {}

    /** The state that the run ended in. The trace of a run that was killed has no such entry. */
    record End(long stateHash) implements TraceEntry {}
}
