package khora.bench;

import java.util.List;

/**
 * One figure; lower is better.
 *
 * @param error half the range of the middle half of the samples, or 0 for a single measurement
 */
record Result(String name, String contender, double score, double error, String unit) {
    /** Returns the median of some samples, which a neighbour's burst of work does not move. */
    static Result of(String name, String contender, List<Double> samples, String unit) {
        List<Double> sorted = samples.stream().sorted().toList();
        int last = sorted.size() - 1;
        double median = (sorted.get(last / 2) + sorted.get((last + 1) / 2)) / 2;
        return new Result(name, contender, median, (sorted.get(last - last / 4) - sorted.get(last / 4)) / 2, unit);
    }
}
