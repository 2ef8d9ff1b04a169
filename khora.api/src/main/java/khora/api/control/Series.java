package khora.api.control;

import java.util.Arrays;

/** The latest values of something that is measured every frame. */
public interface Series {
    /** Returns how many values are kept. */
    int size();

    /** Returns how many values there have ever been, so that a heuristic can tell which are new. */
    long total();

    /** Returns a value: 0 is the latest, and {@code size() - 1} the oldest. */
    double get(int age);

    /** Returns the mean of up to so many latest values, or NaN if there are none. */
    default double mean(int count) {
        int values = Math.min(count, size());
        double sum = 0;
        for (int age = 0; age < values; age++) {
            sum += get(age);
        }
        return sum / values;
    }

    /** Returns the median of up to so many latest values, or NaN if there are none. */
    default double median(int count) {
        return quantile(0.5, count);
    }

    /** Returns the value that a share of up to so many latest values does not exceed, or NaN if there are none. */
    default double quantile(double share, int count) {
        double[] values = new double[Math.min(count, size())];
        Arrays.setAll(values, this::get);
        Arrays.sort(values);
        return values.length == 0
                ? Double.NaN
                : values[Math.clamp((long) Math.ceil(share * values.length) - 1, 0, values.length - 1)];
    }
}
