package khora.api.spi;

import org.jspecify.annotations.Nullable;

/**
 * What the scheduler took from outside for one frame, and needs to run it again.
 *
 * @param seconds the time by which the phases outside the fixed steps advance
 * @param mode the mode that was asked for from outside the fixed steps, or null
 */
public record FrameInputs(
        long number,
        int steps,
        float seconds,
        float alpha,
        @Nullable String mode) {
    /** Returns the same frame, cut short after so many steps. */
    public FrameInputs withSteps(int count) {
        return new FrameInputs(number, count, seconds, alpha, mode);
    }
}
