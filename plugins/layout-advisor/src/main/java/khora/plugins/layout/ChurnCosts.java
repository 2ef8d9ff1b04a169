package khora.plugins.layout;

import java.util.List;
import java.util.Locale;
import khora.api.layout.ComponentUsage;
import khora.api.layout.Placement;
import khora.api.layout.PlacementAdvice;
import khora.api.settings.Setting;
import khora.api.settings.Settings;

/**
 * Weighs the two placements of a component that comes and goes. In tables, every add and remove moves the entity's row.
 * When it is sparse nothing moves, but its holders lie scattered, and each cuts the blocks of a sweep that names it.
 */
final class ChurnCosts {
    /** Fewer adds and removes in a frame cost too little to be worth an edit. */
    private static final Setting<Double> MIN_TOGGLES = Setting.number("min_toggles", 100, 0, 1e9);

    /** Higher than for a layout, since nothing measures this advice or undoes it. */
    private static final Setting<Double> MIN_SPEED_UP = Setting.number("min_sparse_speed_up", 1.5, 1, 100);

    private static final Setting<Double> TOGGLE = Setting.number("toggle_ns", 20, 0.001, 10_000);
    private static final Setting<Double> MOVE_BYTE = Setting.number("move_byte_ns", 1, 0.001, 10_000);
    private static final Setting<Double> SPARSE_ROW = Setting.number("sparse_row_ns", 15, 0.001, 10_000);

    static final List<Setting<?>> SETTINGS = List.of(MIN_TOGGLES, MIN_SPEED_UP, TOGGLE, MOVE_BYTE, SPARSE_ROW);

    private ChurnCosts() {}

    static PlacementAdvice advise(ComponentUsage usage) {
        Settings settings = usage.settings();
        double toggles = (double) usage.toggles() / usage.frames();
        if (usage.placement() == Placement.SPARSE || toggles == 0 || toggles < settings.get(MIN_TOGGLES)) {
            return PlacementAdvice.KEEP;
        }
        // The entity's row is copied to another table, and the last row of the old one into the hole.
        double movedBytes = toggles * 2 * usage.bytesPerEntity();
        double sweeps = Math.max(1, (double) usage.sweeps() / usage.frames());
        // What is added and removed within a frame has no holders at its end, where they are counted.
        double holders = Math.max(usage.rows(), toggles / 2);
        double inTables = toggles * settings.get(TOGGLE) + movedBytes * settings.get(MOVE_BYTE);
        double sparse = toggles * settings.get(TOGGLE) + sweeps * holders * settings.get(SPARSE_ROW);
        if (inTables < sparse * settings.get(MIN_SPEED_UP)) {
            return PlacementAdvice.KEEP;
        }
        return PlacementAdvice.declare(
                Placement.SPARSE,
                inTables / sparse,
                String.format(
                        Locale.ROOT,
                        "it comes and goes often: a frame has %.0f adds and removes that copy %.0f KB, and %.1f sweeps"
                                + " that name it with %.0f holders, about %.3f ms when sparse against %.3f ms in tables",
                        toggles,
                        movedBytes / 1024,
                        sweeps,
                        holders,
                        sparse / 1e6,
                        inTables / 1e6));
    }
}
