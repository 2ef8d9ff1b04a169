package khora.formats.timeline;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The frames of a run, as the CSV and the plot show them.
 *
 * @param rows opens a new stream from the first frame at each call; the caller closes it
 */
public record Timeline(List<String> agents, Supplier<Stream<Row>> rows) {
    /**
     * The figures of a frame that only the CSV shows. What is not known has no entry.
     *
     * @param millis each agent's time, by its name
     * @param levels the level of each agent that is on a continuous strategy
     * @param readings by the metric's name
     */
    public record Figures(Map<String, Double> millis, Map<String, Double> levels, Map<String, Double> readings) {
        public static final Figures NONE = new Figures(Map.of(), Map.of(), Map.of());
    }

    /**
     * One frame.
     *
     * @param strategies in the order of the agents. An agent that was not running has an empty string, or no element if
     *     it is at the end.
     */
    public record Row(
            double seconds,
            double targetMs,
            double workMs,
            double multiplier,
            List<String> strategies,
            Figures figures) {
        public Row(double seconds, double targetMs, double workMs, double multiplier, List<String> strategies) {
            this(seconds, targetMs, workMs, multiplier, strategies, Figures.NONE);
        }

        String strategy(int agent) {
            return agent < strategies.size() ? strategies.get(agent) : "";
        }
    }
}
