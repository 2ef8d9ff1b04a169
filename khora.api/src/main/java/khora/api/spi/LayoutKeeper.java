package khora.api.spi;

import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import khora.api.layout.Layout;

/** The part of a world that changes layouts while a game runs. Called on the frame thread, between frames. */
public interface LayoutKeeper {
    /** Sets who is told of each repack that is made through this interface, as it begins. */
    void onRepack(Consumer<Repack> listener);

    /**
     * Has {@link #betweenFrames} weigh the standing advice against the measured time of systems, and repack.
     *
     * @param clock in nanoseconds, for the time that copying takes
     * @param memoryPressure the share of memory in use, or NaN if it is not known
     */
    void learn(RepackPolicy policy, LongSupplier clock, DoubleSupplier memoryPressure);

    /** Takes in the last frame's measurements, and begins or continues a repack. Otherwise it allocates nothing. */
    void betweenFrames();

    /** Gives unpinned components that the world has yet to meet their first layout, by their stable names. */
    void prefer(Map<String, Arrangement> arrangements);

    /** Returns what to prefer next time: the preferences, under the layouts of unpinned components that are not on trial. */
    Map<String, Arrangement> learnt();

    /** Moves every unpinned component, present or future, to a layout at once. */
    void moveAll(Layout layout, String reason, String source);

    /** Makes a recorded repack at once, unless its component is unknown, pinned or there already. */
    void follow(Repack recorded);
}
