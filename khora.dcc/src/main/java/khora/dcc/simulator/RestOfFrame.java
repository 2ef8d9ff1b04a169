package khora.dcc.simulator;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;

/** The time that amortised work leaves for the rest of the frame, by the rule of the scheduler's class of this name. */
final class RestOfFrame {
    private static final int WINDOW = 60;
    private static final double MARGIN_OF_REST = 0.25;
    private static final double MARGIN_OF_FRAME = 0.05;
    private static final double UNMEASURED_SHARE = 0.5;

    private final Deque<Double> recentMs = new ArrayDeque<>();

    void add(double millis) {
        recentMs.add(millis);
        if (recentMs.size() > WINDOW) {
            recentMs.remove();
        }
    }

    /** The rest is expected to take as long as in the latest frame, or in the second worst if that is longer. */
    double reserveMs(double targetMs) {
        if (recentMs.isEmpty()) {
            return UNMEASURED_SHARE * targetMs;
        }
        double secondWorst = recentMs.stream()
                .sorted(Comparator.reverseOrder())
                .skip(1)
                .findFirst()
                .orElse(0.0);
        return (1 + MARGIN_OF_REST) * Math.max(recentMs.getLast(), secondWorst) + MARGIN_OF_FRAME * targetMs;
    }
}
