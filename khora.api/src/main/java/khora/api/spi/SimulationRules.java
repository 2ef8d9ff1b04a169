package khora.api.spi;

/**
 * Which rules a world and its scheduler simulate by. A trace replays only under the rules that it was recorded with,
 * and those of trace format 1 differ from today's in six ways: a fixed step sees the keys as its frame does; a mode that is set in a fixed step waits for the next
 * frame; restores and loads leave the {@link ScheduleState} alone; a scope has one lookup for each component;
 * commands may leave an orphan, or give a new entity a component twice; and plain arrays have no built-in codec.
 */
public final class SimulationRules {
    private boolean formatOne;

    /** Creates today's rules. */
    public SimulationRules() {}

    /** Switches to the rules of trace format 1. Call it before the game is set up. */
    public void useFormatOne() {
        formatOne = true;
    }

    /** Says whether the rules of trace format 1 hold. */
    public boolean isFormatOne() {
        return formatOne;
    }
}
