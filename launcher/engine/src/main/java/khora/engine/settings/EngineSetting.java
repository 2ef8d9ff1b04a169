package khora.engine.settings;

import java.util.List;
import khora.api.settings.Setting;
import khora.api.spi.RepackPolicy;
import khora.dcc.ControlCore;
import khora.dcc.link.ControlSettings;
import khora.scheduler.SchedulerBuilder;

/**
 * One of the engine's own settings.
 *
 * @param live whether an edit takes effect while the game runs
 * @param <T> the type of its value
 */
public record EngineSetting<T>(String table, Setting<T> setting, boolean live) {
    public static final EngineSetting<Double> FPS =
            new EngineSetting<>("engine", Setting.number("fps", 60, 1, 1000), true);

    /** 0 means one worker for each available processor. */
    public static final EngineSetting<Integer> WORKERS =
            new EngineSetting<>("engine", Setting.whole("workers", 0, 0, SchedulerBuilder.MAX_WORKERS), false);

    public static final EngineSetting<Boolean> SIMD = new EngineSetting<>("engine", Setting.flag("simd", true), false);
    public static final EngineSetting<Double> WATCHDOG =
            new EngineSetting<>("engine", Setting.number("watchdog_seconds", 5, 0.1, 86_400), true);
    public static final EngineSetting<Double> DCC_RATE =
            new EngineSetting<>("dcc", Setting.number("rate_hz", ControlCore.DEFAULT_TICKS_PER_SECOND, 1, 1000), false);
    public static final EngineSetting<Double> FLOOR = new EngineSetting<>(
            "dcc", Setting.number("multiplier_floor", ControlSettings.DEFAULT_FLOOR, 0.01, 1), true);

    /** 0 means no limit, here and for {@link #VRAM}. */
    public static final EngineSetting<Double> MEMORY =
            new EngineSetting<>("dcc", Setting.number("memory_mb", 0, 0, 1e9), true);

    public static final EngineSetting<Double> VRAM =
            new EngineSetting<>("dcc", Setting.number("vram_mb", 0, 0, 1e9), true);
    public static final EngineSetting<Boolean> RENDER =
            new EngineSetting<>("render", Setting.flag("enabled", true), true);
    public static final EngineSetting<Boolean> AUDIO =
            new EngineSetting<>("audio", Setting.flag("enabled", true), true);
    public static final EngineSetting<Double> DEAD_ZONE =
            new EngineSetting<>("input", Setting.number("dead_zone", 0.2, 0, 0.9), true);
    public static final EngineSetting<String> LOG_LEVEL =
            new EngineSetting<>("log", Setting.choice("level", "info", "error", "warn", "debug", "trace"), true);

    public static final EngineSetting<Boolean> LAYOUT_ONLINE =
            new EngineSetting<>("layout", Setting.flag("online", true), false);
    public static final EngineSetting<Boolean> LAYOUT_PRECOMPILE =
            new EngineSetting<>("layout", Setting.flag("precompile", true), false);
    public static final EngineSetting<Integer> LAYOUT_PRECOMPILE_FIELDS =
            new EngineSetting<>("layout", Setting.whole("precompile_min_fields", 8, 1, 1000), false);
    public static final EngineSetting<String> LAYOUT_BANDIT =
            new EngineSetting<>("layout", Setting.choice("bandit", "sliding", "ucb1"), false);
    public static final EngineSetting<Integer> LAYOUT_WINDOW = new EngineSetting<>(
            "layout", Setting.whole("window_frames", RepackPolicy.DEFAULT.windowFrames(), 300, 1_000_000), false);
    public static final EngineSetting<Integer> LAYOUT_DWELL = new EngineSetting<>(
            "layout", Setting.whole("dwell_frames", RepackPolicy.DEFAULT.dwellFrames(), 0, 1_000_000), false);
    public static final EngineSetting<Double> LAYOUT_PAYBACK =
            new EngineSetting<>("layout", Setting.number("payback", RepackPolicy.DEFAULT.payback(), 0, 1000), false);
    public static final EngineSetting<Double> LAYOUT_BUDGET = new EngineSetting<>(
            "layout", Setting.number("budget_ms", RepackPolicy.DEFAULT.budgetNanos() / 1e6, 0, 1000), false);
    public static final EngineSetting<Double> LAYOUT_PRESSURE = new EngineSetting<>(
            "layout", Setting.number("memory_pressure", RepackPolicy.DEFAULT.memoryPressure(), 0, 1), false);

    public static final EngineSetting<Boolean> HISTORY =
            new EngineSetting<>("history", Setting.flag("enabled", false), false);
    public static final EngineSetting<Double> HISTORY_SECONDS =
            new EngineSetting<>("history", Setting.number("seconds", 30, 0.1, 3600), false);
    public static final EngineSetting<Double> HISTORY_MEMORY =
            new EngineSetting<>("history", Setting.number("memory_mb", 256, 1, 1e6), false);

    /** 0 means that a reloaded game just goes on. */
    public static final EngineSetting<Double> HISTORY_PLAYBACK =
            new EngineSetting<>("history", Setting.number("playback_seconds", 0, 0, 3600), false);

    /** The settings that turn a whole lane kind on or off. Each is in the table that has the lane kind's name. */
    static final List<EngineSetting<Boolean>> LANE_SWITCHES = List.of(RENDER, AUDIO);

    static final List<EngineSetting<?>> ALL = List.of(
            FPS,
            WORKERS,
            SIMD,
            WATCHDOG,
            DCC_RATE,
            FLOOR,
            MEMORY,
            VRAM,
            RENDER,
            AUDIO,
            DEAD_ZONE,
            LOG_LEVEL,
            LAYOUT_ONLINE,
            LAYOUT_PRECOMPILE,
            LAYOUT_PRECOMPILE_FIELDS,
            LAYOUT_BANDIT,
            LAYOUT_WINDOW,
            LAYOUT_DWELL,
            LAYOUT_PAYBACK,
            LAYOUT_BUDGET,
            LAYOUT_PRESSURE,
            HISTORY,
            HISTORY_SECONDS,
            HISTORY_MEMORY,
            HISTORY_PLAYBACK);

    List<String> path() {
        return List.of(table, setting.key());
    }
}
