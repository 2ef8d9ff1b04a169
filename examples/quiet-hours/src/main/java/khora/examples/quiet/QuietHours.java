package khora.examples.quiet;

import java.util.List;
import khora.api.control.Advice;
import khora.api.control.Heuristic;
import khora.api.control.Telemetry;
import khora.api.settings.Setting;
import khora.api.settings.Settings;
import org.osgi.service.component.annotations.Component;

/** Caps the frame rate between two hours of the day. */
@Component
public final class QuietHours implements Heuristic {
    private static final Setting<Double> FROM = Setting.number("from", 22, 0, 24);
    private static final Setting<Double> UNTIL = Setting.number("until", 7, 0, 24);
    private static final Setting<Double> FPS = Setting.number("fps", 30, 20, 1000);

    @Override
    public List<Setting<?>> settings() {
        return List.of(FROM, UNTIL, FPS);
    }

    @Override
    public Advice advise(Telemetry telemetry) {
        Settings settings = telemetry.settings();
        double hour = telemetry.reading(HourSensor.HOUR).orElse(Double.NaN);
        boolean begun = hour >= settings.get(FROM);
        boolean notOver = hour < settings.get(UNTIL);
        boolean quiet = settings.get(FROM) <= settings.get(UNTIL) ? begun && notOver : begun || notOver;
        double relaxation = 1e3 / settings.get(FPS) / telemetry.baseTargetMs();
        return quiet && relaxation > 1 ? Advice.because("these are quiet hours").relaxTarget(relaxation) : Advice.NONE;
    }
}
