package khora.bench;

/**
 * One figure; lower is better.
 *
 * @param error half the width of the 99.9% confidence interval, or 0 for a single measurement
 */
record Result(String name, String contender, double score, double error, String unit) {}
