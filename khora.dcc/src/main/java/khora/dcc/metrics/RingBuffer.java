package khora.dcc.metrics;

import java.util.Arrays;
import java.util.Objects;
import khora.api.control.Series;

/** A ring buffer of the latest values of a measurement. Age 0 is the newest. */
public final class RingBuffer implements Series {
    private final double[] values;
    private long total;
    private int size;

    public RingBuffer(int capacity) {
        values = new double[capacity];
    }

    public void add(double value) {
        values[(int) (total++ % values.length)] = value;
        size = Math.min(size + 1, values.length);
    }

    /** Multiplies every value. */
    public void scale(double factor) {
        Arrays.setAll(values, i -> values[i] * factor);
    }

    public void clear() {
        size = 0;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public long total() {
        return total;
    }

    @Override
    public double get(int age) {
        return values[(int) ((total - 1 - Objects.checkIndex(age, size)) % values.length)];
    }
}
