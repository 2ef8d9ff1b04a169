package khora.engine.timing;

import khora.formats.json.Json;
import tools.jackson.core.JsonGenerator;

/**
 * One frame as a whole.
 *
 * @param collections how often the garbage collector stopped the game during it
 * @param repacks the changes of layout that began in it or just before it
 * @param swaps likewise, how often plugins or the game were replaced
 */
public record FrameFigures(
        long number,
        long startNanos,
        long workNanos,
        long targetNanos,
        double multiplier,
        long collections,
        long collectionMillis,
        long repacks,
        long swaps) {
    static final int DECIMALS = 3;

    /** Adds the figures to the object that is being written. Most frames have no marks, so those that are 0 are left out. */
    public void write(JsonGenerator json) {
        json.writeNumberProperty("frame", number);
        Json.number(json, "workMs", workNanos / 1e6, DECIMALS);
        Json.number(json, "targetMs", targetNanos / 1e6, DECIMALS);
        Json.number(json, "multiplier", multiplier, DECIMALS);
        if (collections > 0) {
            json.writeNumberProperty("collections", collections).writeNumberProperty("collectionMs", collectionMillis);
        }
        if (repacks > 0) {
            json.writeNumberProperty("repacks", repacks);
        }
        if (swaps > 0) {
            json.writeNumberProperty("swaps", swaps);
        }
    }
}
