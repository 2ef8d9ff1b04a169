package khora.dcc.capture;

import static khora.dcc.capture.CaptureFormat.NEGLIGIBLE_MS;

import java.util.ArrayList;
import java.util.List;
import khora.api.agent.Strategy;
import org.jspecify.annotations.Nullable;

/** Measures what a strategy costs on top of its steady time: in its first frames ever, and at each switch to it. */
final class MeasuredStrategy {
    /** The first frames are kept. The later half of them shows what the strategy costs once it is warm. */
    private static final int FRAMES_KEPT = 120;

    /** Code is warm once this many frames in a row take at most {@link #WARM_FACTOR} times its steady time. */
    private static final int WARM_RUN = 3;

    private static final double WARM_FACTOR = 1.25;

    /** For this many frames, a time is no good evidence of the steady cost. */
    private static final int COLD_FRAMES = 30;

    private static final int SWITCHES_KEPT = 101;

    /**
     * One frame. All but the first are for the whole work, in a frame that is on time.
     *
     * @param millis the time as it was measured
     * @param quoteMs the quote at the frame's level
     */
    record Sample(double millis, double wholeMs, double stepMs, double amortisedMs, double quoteMs) {
        double rate() {
            return wholeMs / quoteMs;
        }

        /** Returns the part of the measured time that a lower rate does not explain. */
        double excessOver(double lowerRate) {
            return rate() > lowerRate ? millis * (1 - lowerRate / rate()) : 0;
        }
    }

    final Strategy quote;
    private final List<Sample> first = new ArrayList<>();
    private final List<Double> switchExcess = new ArrayList<>();
    private final List<Double> applyExcess = new ArrayList<>();
    private int frames;
    private double stepShares;
    private double amortisedShares;

    private int framesSinceSwitch = Integer.MAX_VALUE / 2;
    private @Nullable Sample atSwitch;
    private double hostBeforeMs;
    private double hostAtSwitchMs;
    private int switchesTogether;

    MeasuredStrategy(Strategy quote) {
        this.quote = quote;
    }

    /** Begins a frame in which the agent has switched to this strategy. */
    void enter(double lastHostMs, double hostMs, int switches) {
        framesSinceSwitch = 0;
        atSwitch = null;
        hostBeforeMs = lastHostMs;
        hostAtSwitchMs = hostMs;
        switchesTogether = switches;
    }

    /**
     * Begins any other frame. A switch is blamed only for what neither of its neighbours shows, since a load often
     * causes it.
     */
    void stay(double hostMs) {
        if (++framesSinceSwitch == 1 && applyExcess.size() < SWITCHES_KEPT) {
            applyExcess.add((hostAtSwitchMs - Math.max(hostBeforeMs, hostMs)) / switchesTogether);
        }
    }

    /** Adds the agent's time in the frame that has begun. */
    void add(Sample sample) {
        if (framesSinceSwitch == 0 && !isCold()) {
            atSwitch = sample;
        } else if (framesSinceSwitch == 1 && atSwitch != null && switchExcess.size() < SWITCHES_KEPT) {
            switchExcess.add(atSwitch.excessOver(sample.rate()));
        }
        if (frames++ < FRAMES_KEPT) {
            first.add(sample);
        }
        if (sample.wholeMs() > 0) {
            stepShares += sample.stepMs() / sample.wholeMs();
            amortisedShares += sample.amortisedMs() / sample.wholeMs();
        }
    }

    int frames() {
        return frames;
    }

    boolean isCold() {
        return frames < COLD_FRAMES;
    }

    double stepShare() {
        return stepShares / Math.max(1, frames);
    }

    double amortisedShare() {
        return amortisedShares / Math.max(1, frames);
    }

    double switchMs() {
        return typical(switchExcess);
    }

    double applyMs() {
        return typical(applyExcess);
    }

    /**
     * Takes the lower quartile of at least two switches. A true cost shows in all of them, and the busy moments in which
     * the DCC switches add stalls to many.
     */
    private static double typical(List<Double> excesses) {
        double quartile =
                excesses.size() < 2 ? 0 : excesses.stream().sorted().toList().get(excesses.size() / 4);
        return quartile < NEGLIGIBLE_MS ? 0 : quartile;
    }

    /** Returns the extra time of each of the first frames, up to where the code is warm. */
    List<Double> coldMs() {
        if (first.isEmpty()) {
            return List.of();
        }
        int half = first.size() / 2;
        double steady = Medians.lower(
                first.subList(half, first.size()).stream().map(Sample::rate).toList());
        int end = 0;
        for (int i = 0; i < half && i < end + WARM_RUN; i++) {
            if (first.get(i).excessOver(WARM_FACTOR * steady) >= NEGLIGIBLE_MS) {
                end = i + 1;
            }
        }
        return first.subList(0, end).stream()
                .map(sample -> sample.excessOver(steady))
                .toList();
    }
}
