package khora.api.spi;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import khora.api.layout.Layout;

/** The part of a world that changes layouts while a game runs. Called on the frame thread, between frames. */
public interface LayoutControl {
    /** Sets who is told of each repack that is made through this interface, as it begins. */
    void onRepack(Consumer<Repack> listener);

    /**
     * Has {@link #betweenFrames} weigh the standing advice against the measured time of systems, and repack.
     *
     * @param clock in nanoseconds, for the time that copying takes
     * @param memoryPressure the share of memory in use, or NaN if it is not known
     */
    void learn(RepackPolicy policy, LongSupplier clock, DoubleSupplier memoryPressure);

    /**
     * Has loops compiled from now on so that a change filter, or a repack to one of these layouts, recompiles none.
     *
     * @param layouts unless it is empty, a component with fields that are marked as hot is also compiled for its split
     * @param minFields a component with fewer is compiled for its present layout alone, if that is the fields layout
     */
    void precompile(Set<Layout> layouts, int minFields);

    /**
     * Returns what has a scratch world's loops compiled as they would be here, without any of this world's being compiled again. Any
     * thread may apply it to a world of its own.
     */
    Consumer<LayoutControl> imitation();

    /** Takes in the last frame's measurements, and begins or continues a repack. Otherwise it allocates nothing. */
    default void betweenFrames() {
        withinFrame(Long.MAX_VALUE);
    }

    /** Does the same while the next frame is not due for so long. A repack may use that time in place of its budget. */
    void betweenFrames(long spareNanos);

    /** Does the same at the start of a frame that can afford only so much of a repack's budget. */
    void withinFrame(long slackNanos);

    /** Continues the repacks that were asked for, while no frames run and so nothing is measured. */
    void whilePaused();

    /** Sets, by stable name, the layouts that unpinned components start in when they are first used. */
    void prefer(Map<String, LayoutSpec> arrangements);

    /**
     * Returns the layouts for the next run to start with: those of the unpinned components, leaving out any trial, and
     * the preferences for components that this run has not used.
     */
    Map<String, LayoutSpec> learnt();

    /** Moves every unpinned component, present or future, to a layout. {@link #betweenFrames} ends what takes too long. */
    void moveAll(Layout layout, String reason, String source);

    /** Moves every unpinned component to another layout at once and unreported, and returns the action that moves them back. */
    Runnable tryOtherLayouts();

    /** Repeats a recorded repack in the same way, unless its component is unknown, cannot have that layout or has it already. */
    void follow(Repack recorded);

    /**
     * Begins to repack, page by page, the large components that a swap of plugins would otherwise have to copy at once.
     *
     * @param arriving the component records that the swap brings
     * @param arraysOf the class names of the records whose arrays its code declares
     */
    SwapPreparation prepareSwap(List<Class<?>> arriving, Set<String> arraysOf, String source);

    /** The repacks around one swap. */
    interface SwapPreparation {
        /** Returns what completes when the swap may be made. Any thread may wait for it. */
        CompletableFuture<Void> ready();

        /** Begins to repack the components that are not pinned back. It must follow the swap, even one that failed. */
        void end();
    }
}
