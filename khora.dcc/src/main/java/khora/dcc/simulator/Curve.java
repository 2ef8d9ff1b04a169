package khora.dcc.simulator;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import khora.dcc.capture.CaptureFormat;
import khora.formats.toml.TomlValue;

/**
 * A value over time, levels or frames: linear between points and flat outside them. Two points at one place make a
 * step.
 */
record Curve(List<Point> points) {
    record Point(double x, double value) {}

    /** What a curve runs over. */
    enum Axis {
        SECONDS(0, CaptureFormat.MAX_SECONDS, "goes back in time"),
        FRAMES(0, CaptureFormat.MAX_FRAMES, "goes back to an earlier frame"),
        LEVELS(-Scenario.ANY, Scenario.ANY, "goes back to a lower level");

        private final double least;
        private final double most;
        private final String disorder;

        Axis(double least, double most, String disorder) {
            this.least = least;
            this.most = most;
            this.disorder = disorder;
        }
    }

    static Curve constant(double value) {
        return new Curve(List.of(new Point(0, value)));
    }

    /** Reads a curve over time that is never negative. */
    static Curve read(TomlValue source, double most) {
        return read(source, Axis.SECONDS, 0, most);
    }

    static Curve read(TomlValue source, Axis axis, double least, double most) {
        if (!source.isList()) {
            return constant(source.number(least, most));
        }
        List<Point> points = new ArrayList<>();
        for (TomlValue point : source.list()) {
            if (!point.isList() || point.list().size() != 2) {
                throw point.bad("must be a number or a curve such as [[0, 1.0], [30, 2.5]]");
            }
            double x = point.list().getFirst().number(axis.least, axis.most);
            if (!points.isEmpty() && x < points.getLast().x()) {
                throw point.bad(axis.disorder + ". Put its points in order");
            }
            points.add(new Point(x, point.list().getLast().number(least, most)));
        }
        if (points.isEmpty()) {
            throw source.bad("needs at least one point");
        }
        return new Curve(points);
    }

    double at(double x) {
        int next =
                -1 - Collections.binarySearch(points, new Point(x, 0), (point, key) -> point.x() <= key.x() ? -1 : 1);
        if (next == 0 || next == points.size()) {
            return points.get(Math.max(0, next - 1)).value();
        }
        Point from = points.get(next - 1);
        Point to = points.get(next);
        return from.value() + (to.value() - from.value()) * (x - from.x()) / (to.x() - from.x());
    }
}
