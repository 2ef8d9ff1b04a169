package khora.api.layout;

import khora.api.settings.Tunable;

/** Recommends a layout for a component from how it is used. Register it as an OSGi service. */
@FunctionalInterface
public interface LayoutAdvisor extends Tunable {
    /**
     * Gives advice that holds until the next call for this component. Called on a thread of the DCC, for each component
     * that has fields, every 60 frames, and never twice at once.
     */
    LayoutAdvice advise(ComponentUsage usage);

    /**
     * Gives advice on a component's placement, which is reported to the game's author and never applied. Called as
     * {@link #advise} is, and also for each tag that an entity has gained or lost.
     */
    default PlacementAdvice advisePlacement(ComponentUsage usage) {
        return PlacementAdvice.KEEP;
    }
}
