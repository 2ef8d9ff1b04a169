package khora.dcc.simulator;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import khora.api.spi.Notice;
import khora.api.spi.OutputFile;
import khora.dcc.guard.GuardedCaller;
import khora.formats.json.Json;
import khora.formats.timeline.TimelinePlot;
import tools.jackson.core.JsonGenerator;

/**
 * Two runs of one scenario, without and with a change, and what got better and worse. Immutable.
 *
 * {@snippet :
 * Comparison comparison = Comparison.of(
 *         Simulator.of(scenario).run(), Simulator.of(scenario).heuristic(new HalfRate()).run());
 * assertEquals(List.of("framesPerSecond"), comparison.worse());
 * }
 */
public final class Comparison {
    /** The summary lists no more of the candidate's alerts than this. */
    private static final int MAX_ALERTS = 10;

    /**
     * What the runs are judged by. The frame rate is among them, because a heuristic that only lowers it would otherwise
     * look like a gain on every count.
     */
    private enum Figure {
        MISSED("missedShare", "missed frames", 2, false),
        QUALITY("meanQuality", "mean quality", 3, true),
        SWITCHES("switchesPerMinute", "switches per minute", 1, false),
        WORK("workMsPerSecond", "work ms per second", 1, false),
        RATE("framesPerSecond", "frames per second", 1, true);

        private final String member;
        private final String label;
        private final int decimals;
        private final boolean higherIsBetter;

        Figure(String member, String label, int decimals, boolean higherIsBetter) {
            this.member = member;
            this.label = label;
            this.decimals = decimals;
            this.higherIsBetter = higherIsBetter;
        }

        double of(Outcome run) {
            return switch (this) {
                case MISSED -> run.missedShare();
                case QUALITY -> run.meanQuality();
                case SWITCHES -> run.switchesPerMinute();
                case WORK -> run.workMsPerSecond();
                case RATE -> run.frames().size() / run.seconds();
            };
        }

        /** Returns the figure as it is printed. A difference that does not show there is not judged. */
        double shown(Outcome run) {
            double scale = Math.pow(10, decimals);
            return Math.rint(of(run) * (this == MISSED ? 100 : 1) * scale) / scale;
        }

        String format(String sign, double value) {
            return String.format(Locale.ROOT, "%" + sign + "." + decimals + "f", value) + (this == MISSED ? "%" : " ");
        }
    }

    private final Outcome baseline;
    private final Outcome candidate;

    private Comparison(Outcome baseline, Outcome candidate) {
        this.baseline = baseline;
        this.candidate = candidate;
    }

    /** Compares two runs. Runs of one scenario draw the same noise, so what differs comes from the change. */
    public static Comparison of(Outcome baseline, Outcome candidate) {
        return new Comparison(baseline, candidate);
    }

    /** Returns the figures in which the candidate is better, by their names in the report, such as {@code missedShare}. */
    public List<String> better() {
        return judged(1).map(figure -> figure.member).toList();
    }

    /** Returns the figures in which the candidate is worse, by their names in the report. */
    public List<String> worse() {
        return judged(-1).map(figure -> figure.member).toList();
    }

    private Stream<Figure> judged(int verdict) {
        return Stream.of(Figure.values()).filter(figure -> verdict(figure) == verdict);
    }

    /** Returns 1 if the candidate is better, -1 if it is worse, and otherwise 0. */
    private int verdict(Figure figure) {
        int rise = (int) Math.signum(figure.shown(candidate) - figure.shown(baseline));
        return figure.higherIsBetter ? rise : -rise;
    }

    /**
     * Returns a sentence for each heuristic that threw, hung or was quarantined in either run. While there is one, the
     * figures say little about that heuristic's advice.
     */
    public List<String> failures() {
        return Stream.concat(failures("baseline", baseline), failures("candidate", candidate))
                .toList();
    }

    private static Stream<String> failures(String side, Outcome run) {
        Set<List<String>> seen = new HashSet<>();
        return run.events().stream()
                .filter(event -> isFailure(event) && seen.add(List.of(event.type(), event.subject())))
                .map(event -> String.format(
                        Locale.ROOT,
                        "In the %s, %s %s at %.2f s: %s.",
                        side,
                        event.subject(),
                        is(event, Notice.Type.ALERT) ? "failed" : "was quarantined",
                        event.seconds(),
                        event.reason()));
    }

    private static boolean isFailure(Outcome.Event event) {
        return is(event, Notice.Type.PLUGIN_QUARANTINED)
                || (is(event, Notice.Type.ALERT) && event.reason().contains(GuardedCaller.LEFT_OUT));
    }

    private static boolean is(Outcome.Event event, Notice.Type type) {
        return event.type().equals(type.toString());
    }

    /** Returns the lines that {@code khora compare} prints: a table of the figures, and the verdict in words. */
    public List<String> summary() {
        List<String> lines = new ArrayList<>();
        lines.add(row("", "baseline ", "candidate ", "change ", ""));
        for (Figure figure : Figure.values()) {
            double before = figure.shown(baseline);
            double after = figure.shown(candidate);
            int verdict = verdict(figure);
            lines.add(row(
                    figure.label,
                    figure.format("", before),
                    figure.format("", after),
                    verdict == 0 ? "" : figure.format("+", after - before).replace('%', ' '),
                    verdict == 0 ? "same" : verdict > 0 ? "better" : "worse"));
        }
        lines.add("");
        if (!failures().isEmpty()) {
            lines.add("A HEURISTIC FAILED, so these figures prove nothing about it.");
        } else if (baseline.frames().equals(candidate.frames())) {
            lines.add("No difference: the change altered no frame of this scenario.");
        } else {
            lines.add("Better: " + labels(1) + ".");
            lines.add("Worse: " + labels(-1) + ".");
        }
        baseline.remarks().forEach(remark -> lines.add("Baseline: " + remark));
        candidate.remarks().forEach(remark -> lines.add("Candidate: " + remark));
        lines.addAll(notes());
        return lines;
    }

    private static String row(String label, String before, String after, String change, String verdict) {
        return String.format(Locale.ROOT, "%-19s %10s %10s %9s %s", label, before, after, change, verdict)
                .stripTrailing();
    }

    private String labels(int verdict) {
        List<String> labels = judged(verdict).map(figure -> figure.label).toList();
        return labels.isEmpty() ? "nothing" : String.join(", ", labels);
    }

    /** Returns what may explain a surprise: bundles in shadow, and alerts from those that gave none in the baseline. */
    private List<String> notes() {
        Set<String> alertedBefore = subjects(baseline, Notice.Type.ALERT);
        return Stream.concat(
                        subjects(candidate, Notice.Type.ADVICE_SHADOWED).stream()
                                .map(bundle -> "In the candidate, " + bundle + " was in shadow and was not obeyed."),
                        candidate.events().stream()
                                .filter(event -> is(event, Notice.Type.ALERT) && !isFailure(event))
                                .filter(event -> !alertedBefore.contains(event.subject()))
                                .map(event -> "Alert in the candidate, about " + event.subject() + ": " + event.reason()
                                        + ".")
                                .distinct()
                                .limit(MAX_ALERTS))
                .toList();
    }

    private static Set<String> subjects(Outcome run, Notice.Type type) {
        return new TreeSet<>(run.events().stream()
                .filter(event -> is(event, type))
                .map(Outcome.Event::subject)
                .toList());
    }

    /** Writes both runs' figures and the verdict as JSON. */
    public void writeReport(Path file) throws IOException {
        OutputFile.write(file, Json.document(json -> {
            writeFigures(json, "baseline", baseline);
            writeFigures(json, "candidate", candidate);
            Json.strings(json, "better", better());
            Json.strings(json, "worse", worse());
            Json.strings(json, "failures", failures());
        }));
    }

    /** The figures have as many decimals as in the report of one run, so that a script can match the two. */
    private static void writeFigures(JsonGenerator json, String side, Outcome run) {
        json.writeObjectPropertyStart(side);
        for (Figure figure : Figure.values()) {
            Json.number(
                    json, figure.member, figure.of(run), figure == Figure.MISSED || figure == Figure.QUALITY ? 6 : 3);
        }
        Json.number(
                json,
                "meanTargetMs",
                run.frames().stream()
                        .mapToDouble(Outcome.Frame::targetMs)
                        .average()
                        .orElse(0),
                3);
        Json.strings(json, "remarks", run.remarks());
        json.writeEndObject();
    }

    /** Draws both runs as SVG, the baseline above the candidate. */
    public void writePlot(Path file) throws IOException {
        TimelinePlot.write(
                List.of(
                        new TimelinePlot.Panel("Baseline", baseline.timeline()),
                        new TimelinePlot.Panel("Candidate", candidate.timeline())),
                file);
    }
}
