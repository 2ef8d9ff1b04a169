package khora.api.control;

import khora.api.settings.Tunable;

/**
 * Turns telemetry into advice. Register it as an OSGi service and drop its bundle into the plugin folder.
 *
 * {@snippet :
 * @Component
 * public final class HalfRate implements Heuristic {
 *     public Advice advise(Telemetry telemetry) {
 *         return Advice.because("half rate is enough").relaxTarget(2);
 *     }
 * }
 * }
 */
@FunctionalInterface
public interface Heuristic extends Tunable {
    /**
     * Gives advice that holds until the next call. Called on a thread of the DCC, 20 times a second and never twice at
     * once. It may keep state, for hysteresis, but should use no clock except the telemetry's and no random numbers.
     */
    Advice advise(Telemetry telemetry);
}
