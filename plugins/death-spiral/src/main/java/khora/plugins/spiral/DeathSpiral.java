package khora.plugins.spiral;

import khora.api.control.Advice;
import khora.api.control.Heuristic;
import khora.api.control.Series;
import khora.api.control.Telemetry;
import org.osgi.service.component.annotations.Component;

/**
 * Forces the cheapest strategies when frame after frame runs over, since each late frame gives the next more steps to
 * catch up on. Lets go once frames have fitted for a while.
 */
@Component
public final class DeathSpiral implements Heuristic {
    /** More than a pause and the catching up after it, and more than arbitration needs to put things right itself. */
    private static final int FRAMES_OVER = 12;

    private static final double RECOVERY_SECONDS = 1;

    private boolean spiralling;
    private double lastOverSeconds;

    @Override
    public Advice advise(Telemetry telemetry) {
        int over = framesOverInARow(telemetry.load());
        if (over >= (spiralling ? 2 : FRAMES_OVER)) {
            spiralling = true;
            lastOverSeconds = telemetry.seconds();
        } else if (telemetry.seconds() - lastOverSeconds >= RECOVERY_SECONDS) {
            spiralling = false;
        }
        return spiralling
                ? Advice.because(FRAMES_OVER + " frames in a row ran over their target")
                        .forceCheapest()
                        .alert()
                : Advice.NONE;
    }

    private static int framesOverInARow(Series load) {
        int count = 0;
        while (count < load.size() && load.get(count) > 1) {
            count++;
        }
        return count;
    }
}
