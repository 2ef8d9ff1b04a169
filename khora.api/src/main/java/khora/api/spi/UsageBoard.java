package khora.api.spi;

import java.util.List;
import java.util.Map;
import khora.api.layout.LayoutAdvice;

/** Where a world shows how its components are used. Neither side ever waits, and the world's allocates nothing. */
public interface UsageBoard {
    /** How many frames one showing covers. */
    int FRAMES = 60;

    /** Returns the figures that were put up since this was last called, or an empty list. One thread, any thread. */
    List<Usage> take();

    /** Replaces the standing advice with that for the figures last taken, by their names. The thread that takes. */
    void advise(Map<String, LayoutAdvice> advice);
}
