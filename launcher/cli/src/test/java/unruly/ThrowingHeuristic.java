package unruly;

import khora.api.control.Advice;
import khora.api.control.Heuristic;
import khora.api.control.Telemetry;

/** Fails at every call. */
public final class ThrowingHeuristic implements Heuristic {
    @Override
    public Advice advise(Telemetry telemetry) {
        throw new IllegalStateException("out of ideas");
    }
}
