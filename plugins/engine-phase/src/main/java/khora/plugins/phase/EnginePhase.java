package khora.plugins.phase;

import java.util.List;
import khora.api.control.Advice;
import khora.api.control.Heuristic;
import khora.api.control.Metric;
import khora.api.control.Telemetry;
import khora.api.settings.Setting;
import org.osgi.service.component.annotations.Component;

/** Makes frames longer while the schedule's mode is "menu", "paused" or "background", or the window is hidden. */
@Component
public final class EnginePhase implements Heuristic {
    private static final Setting<Double> BACKGROUND = relaxation("background", 6);
    private static final List<Setting<Double>> RELAXATIONS =
            List.of(relaxation("menu", 2), relaxation("paused", 2), BACKGROUND);

    private static Setting<Double> relaxation(String mode, double factor) {
        return Setting.number(mode, factor, 1, Advice.MAX_RELAXATION);
    }

    @Override
    public List<Setting<?>> settings() {
        return List.copyOf(RELAXATIONS);
    }

    @Override
    public Advice advise(Telemetry telemetry) {
        if (telemetry.isLoading()) {
            return Advice.NONE;
        }
        Advice forMode = RELAXATIONS.stream()
                .filter(setting -> setting.key().equals(telemetry.mode()))
                .map(setting -> Advice.because("the game's mode is " + setting.key())
                        .relaxTarget(telemetry.settings().get(setting)))
                .findFirst()
                .orElse(Advice.NONE);
        double background = telemetry.settings().get(BACKGROUND);
        return telemetry.reading(Metric.WINDOW_HIDDEN).orElse(0) > 0 && background > forMode.relaxation()
                ? Advice.because("the window is hidden").relaxTarget(background)
                : forMode;
    }
}
