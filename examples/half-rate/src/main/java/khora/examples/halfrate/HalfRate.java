package khora.examples.halfrate;

import khora.api.control.Advice;
import khora.api.control.Heuristic;
import khora.api.control.Telemetry;
import org.osgi.service.component.annotations.Component;

/** Halves the frame rate for as long as its jar is in the plugin folder. */
@Component
public final class HalfRate implements Heuristic {
    @Override
    public Advice advise(Telemetry telemetry) {
        return Advice.because("half the frame rate is enough").relaxTarget(2);
    }
}
