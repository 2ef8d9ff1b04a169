package unruly;

import java.util.List;
import khora.api.control.Advice;
import khora.api.control.Heuristic;
import khora.api.control.Telemetry;
import khora.api.settings.Setting;

/** Halves the rate if its own setting {@code shadow} is true, as a bundle may that knows nothing of the engine's. */
public final class OwnShadowHeuristic implements Heuristic {
    private static final Setting<Boolean> SHADOW = Setting.flag("shadow", false);

    @Override
    public List<Setting<?>> settings() {
        return List.of(SHADOW);
    }

    @Override
    public Advice advise(Telemetry telemetry) {
        return telemetry.settings().get(SHADOW)
                ? Advice.because("shadows are dear").relaxTarget(2)
                : Advice.NONE;
    }
}
