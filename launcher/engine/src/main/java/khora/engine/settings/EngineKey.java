package khora.engine.settings;

import java.util.List;
import khora.api.settings.Setting;
import khora.dcc.ControlCore;
import khora.dcc.link.Policy;
import khora.scheduler.SchedulerBuilder;

/**
 * One of the engine's own settings.
 *
 * @param live whether an edit takes effect while the game runs
 * @param <T> the type of its value
 */
public record EngineKey<T>(String table, Setting<T> setting, boolean live) {
    public static final EngineKey<Double> FPS = new EngineKey<>("engine", Setting.number("fps", 60, 1, 1000), true);

    /** 0 stands for the processors that are available. */
    public static final EngineKey<Integer> WORKERS =
            new EngineKey<>("engine", Setting.whole("workers", 0, 0, SchedulerBuilder.MAX_WORKERS), false);

    public static final EngineKey<Boolean> SIMD = new EngineKey<>("engine", Setting.flag("simd", true), false);
    public static final EngineKey<Double> WATCHDOG =
            new EngineKey<>("engine", Setting.number("watchdog_seconds", 5, 0.1, 86_400), true);
    public static final EngineKey<Double> DCC_RATE =
            new EngineKey<>("dcc", Setting.number("rate_hz", ControlCore.DEFAULT_TICKS_PER_SECOND, 1, 1000), false);
    public static final EngineKey<Double> FLOOR =
            new EngineKey<>("dcc", Setting.number("multiplier_floor", Policy.DEFAULT_FLOOR, 0.01, 1), true);

    /** For this and the next, 0 stands for no limit. */
    public static final EngineKey<Double> MEMORY = new EngineKey<>("dcc", Setting.number("memory_mb", 0, 0, 1e9), true);

    public static final EngineKey<Double> VRAM = new EngineKey<>("dcc", Setting.number("vram_mb", 0, 0, 1e9), true);
    public static final EngineKey<Boolean> RENDER = new EngineKey<>("render", Setting.flag("enabled", true), true);
    public static final EngineKey<String> LOG_LEVEL =
            new EngineKey<>("log", Setting.choice("level", "info", "error", "warn", "debug", "trace"), true);

    static final List<EngineKey<?>> ALL =
            List.of(FPS, WORKERS, SIMD, WATCHDOG, DCC_RATE, FLOOR, MEMORY, VRAM, RENDER, LOG_LEVEL);

    List<String> path() {
        return List.of(table, setting.key());
    }
}
