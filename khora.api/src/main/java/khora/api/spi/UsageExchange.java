package khora.api.spi;

import java.util.List;
import java.util.Map;
import khora.api.layout.LayoutAdvice;

/**
 * Carries a world's access counts to the layout advisors, and their advice back. Neither side ever waits, and the
 * world's side allocates nothing.
 */
public interface UsageExchange {
    /** How many frames one set of counts covers. */
    int FRAMES = 60;

    /**
     * Returns the counts that were published since the last call, or an empty list. They are of the components that have fields, and of the tags that an entity has ever gained or lost. Always called by the same thread.
     */
    List<Usage> take();

    /**
     * Replaces the current advice with that for the counts last taken, by component name. Called by the thread that
     * takes them.
     */
    void advise(Map<String, LayoutAdvice> advice);
}
