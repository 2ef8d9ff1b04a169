package khora.formats.timeline;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import khora.api.spi.OutputFile;
import khora.formats.Decimals;

/** Draws a timeline as SVG: work against the target, the multiplier, and a band of strategies for each agent. */
public final class TimelinePlot {
    private static final int LEFT = 90;
    private static final int WIDTH = 840;
    private static final int TOP = 34;
    private static final int WORK_HEIGHT = 220;
    private static final int MULTIPLIER_HEIGHT = 36;
    private static final int BAND_HEIGHT = 22;
    private static final int GAP = 14;
    private static final int BOTTOM_MARGIN = 30;
    private static final int MAX_BANDS = 24;
    private static final List<String> COLOURS =
            List.of("#f6d5a8", "#b9dcb4", "#a9cbe8", "#d9c2e6", "#f3b9b9", "#d5d5c0");

    /** One run of several in a picture, with the words that begin its heading. */
    public record Panel(String title, Timeline timeline) {}

    /** The frames that fall in one column of pixels. */
    private static final class PixelColumn {
        final DoubleSummaryStatistics workMs = new DoubleSummaryStatistics();
        Timeline.Row last;
        boolean missed;

        PixelColumn(Timeline.Row first) {
            last = first;
        }
    }

    private final XMLStreamWriter svg;
    private final List<String> agents;
    private final NavigableMap<Integer, PixelColumn> columns = new TreeMap<>();
    private double seconds = 1e-3;
    private double highestMs = 1;
    private long frames;
    private long missed;

    /** The axes are scaled to hold all the timelines in {@code together}, so that their plots can be compared by eye. */
    private TimelinePlot(Timeline timeline, Collection<Timeline> together, XMLStreamWriter svg) {
        this.svg = svg;
        agents = timeline.agents();
        for (Timeline other : together) {
            try (Stream<Timeline.Row> rows = other.rows().get()) {
                rows.forEach(row -> {
                    seconds = Math.max(seconds, row.seconds() + row.targetMs() / 1e3);
                    highestMs = Math.max(highestMs, 1.6 * row.targetMs());
                });
            }
        }
        try (Stream<Timeline.Row> rows = timeline.rows().get()) {
            rows.forEach(this::add);
        }
    }

    private void add(Timeline.Row row) {
        PixelColumn column = columns.computeIfAbsent(x(row.seconds()), _ -> new PixelColumn(row));
        column.workMs.accept(row.workMs());
        column.last = row;
        column.missed |= row.workMs() > row.targetMs();
        missed += row.workMs() > row.targetMs() ? 1 : 0;
        frames++;
    }

    public static void write(Timeline timeline, Path file) throws IOException {
        write(List.of(new Panel("", timeline)), file);
    }

    /** Draws runs one below the other, on the same scales and with the same colour for the same strategy. */
    public static void write(List<Panel> panels, Path file) throws IOException {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter svg = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            drawAll(panels, svg);
            svg.close();
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
        OutputFile.write(file, text + "\n");
    }

    private static void drawAll(List<Panel> panels, XMLStreamWriter svg) throws XMLStreamException {
        List<Timeline> timelines = panels.stream().map(Panel::timeline).toList();
        List<TimelinePlot> plots = timelines.stream()
                .map(timeline -> new TimelinePlot(timeline, timelines, svg))
                .toList();
        TimelinePlot first = plots.getFirst();
        int height = plots.stream().mapToInt(TimelinePlot::height).sum();
        svg.writeStartElement("svg");
        svg.writeDefaultNamespace("http://www.w3.org/2000/svg");
        first.attributes("width", LEFT + WIDTH + 30, "height", height, "font-family", "sans-serif", "font-size", 12);
        svg.writeCharacters("\n");
        first.element("rect", "width", "100%", "height", "100%", "fill", "white");
        first.draw(panels.getFirst().title(), plots);
        int top = first.height();
        for (int i = 1; i < plots.size(); i++) {
            svg.writeStartElement("g");
            svg.writeAttribute("transform", "translate(0 " + top + ")");
            plots.get(i).draw(panels.get(i).title(), plots);
            svg.writeEndElement();
            top += plots.get(i).height();
        }
        svg.writeEndElement();
    }

    private int height() {
        return TOP
                + WORK_HEIGHT
                + MULTIPLIER_HEIGHT
                + 2 * GAP
                + BAND_HEIGHT * Math.min(MAX_BANDS, agents.size())
                + BOTTOM_MARGIN;
    }

    private void draw(String title, List<TimelinePlot> together) throws XMLStreamException {
        int multiplierTop = TOP + WORK_HEIGHT + GAP;
        int bandsTop = multiplierTop + MULTIPLIER_HEIGHT + GAP;
        int bottom = height() - BOTTOM_MARGIN;
        text(
                LEFT,
                18,
                "start",
                (title.isEmpty() ? "" : title + ". ")
                        + "Work per frame (blue) against its target (black). Missed (red): " + missed + " of " + frames
                        + " frames.");
        drawGrid(bottom);
        for (Map.Entry<Integer, PixelColumn> column : columns.entrySet()) {
            drawRange(column.getKey(), column.getValue());
        }
        line("#1f6fc0", column -> y(column.workMs.getAverage()));
        line("black", column -> y(column.last.targetMs()));
        text(LEFT - 8, multiplierTop + MULTIPLIER_HEIGHT / 2.0 + 4, "end", "multiplier");
        rectangle(LEFT, multiplierTop, WIDTH, MULTIPLIER_HEIGHT, "none", "#ddd");
        line("#7a4fb0", column -> multiplierTop + MULTIPLIER_HEIGHT * (1 - column.last.multiplier()));
        for (int agent = 0; agent < Math.min(MAX_BANDS, agents.size()); agent++) {
            text(LEFT - 8, bandsTop + BAND_HEIGHT * agent + 15, "end", agents.get(agent));
            drawBand(agent, bandsTop + BAND_HEIGHT * agent, together);
        }
    }

    /** Draws the range of the work in one column, and a mark above it if a frame was missed. */
    private void drawRange(int x, PixelColumn column) throws XMLStreamException {
        String range = "M" + x + " " + tenths(y(column.workMs.getMin())) + "V" + tenths(y(column.workMs.getMax()));
        element("path", "d", range, "stroke", "#b5d1ee");
        if (column.missed) {
            element("path", "d", "M" + x + " " + (TOP - 8) + "v6", "stroke", "#d62728", "stroke-width", 1.5);
        }
    }

    private void drawGrid(int bottom) throws XMLStreamException {
        double stepMs = roundStep(highestMs / 5);
        for (int i = 0; i * stepMs <= highestMs; i++) {
            element("path", "d", "M" + LEFT + " " + tenths(y(i * stepMs)) + "h" + WIDTH, "stroke", "#e6e6e6");
            text(LEFT - 8, y(i * stepMs) + 4, "end", Decimals.rounded(i * stepMs, 3) + " ms");
        }
        double step = roundStep(seconds / 10);
        for (int i = 0; i * step <= seconds; i++) {
            element("path", "d", "M" + x(i * step) + " " + TOP + "V" + (bottom + 4), "stroke", "#e6e6e6");
            text(x(i * step), bottom + 18, "middle", Decimals.rounded(i * step, 4) + " s");
        }
    }

    /** Returns the smallest step of 1, 2 or 5 times a power of ten that is at least this large. */
    private static double roundStep(double least) {
        double power = Math.pow(10, Math.floor(Math.log10(least)));
        return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
    }

    private void drawBand(int agent, int top, List<TimelinePlot> together) throws XMLStreamException {
        NavigableMap<Integer, String> switches = new TreeMap<>();
        columns.forEach((x, column) -> {
            if (switches.isEmpty() || !switches.lastEntry().getValue().equals(column.last.strategy(agent))) {
                switches.put(x, column.last.strategy(agent));
            }
        });
        List<String> names = together.stream()
                .flatMap(plot -> plot.columns.values().stream())
                .map(column -> column.last.strategy(agent))
                .distinct()
                .sorted()
                .toList();
        for (Map.Entry<Integer, String> entry : switches.entrySet()) {
            int x = entry.getKey();
            String name = entry.getValue();
            int width = requireNonNullElse(switches.higherKey(x), LEFT + WIDTH) - x;
            if (!name.isEmpty()) {
                rectangle(x, top, width, BAND_HEIGHT - 2, COLOURS.get(names.indexOf(name) % COLOURS.size()), "none");
            }
            if (width > 7 * name.length() + 6) {
                text(x + 4, top + 15, "start", name);
            }
        }
    }

    private void line(String colour, ToDoubleFunction<PixelColumn> y) throws XMLStreamException {
        String points = columns.entrySet().stream()
                .map(column -> column.getKey() + "," + Decimals.rounded(y.applyAsDouble(column.getValue()), 1))
                .collect(joining(" "));
        element("polyline", "fill", "none", "stroke", colour, "points", points);
    }

    private void rectangle(int x, int y, int width, int height, String fill, String stroke) throws XMLStreamException {
        element("rect", "x", x, "y", y, "width", width, "height", height, "fill", fill, "stroke", stroke);
    }

    private void text(double x, double y, String anchor, String text) throws XMLStreamException {
        svg.writeStartElement("text");
        attributes("x", tenths(x), "y", tenths(y), "text-anchor", anchor);
        // The writer escapes markup, but passes on characters that XML forbids even when they are escaped.
        svg.writeCharacters(text.replaceAll("[\\p{Cntrl}\\p{Cs}\\x{FFFE}\\x{FFFF}]", " "));
        svg.writeEndElement();
        svg.writeCharacters("\n");
    }

    private void element(String name, Object... namesAndValues) throws XMLStreamException {
        svg.writeEmptyElement(name);
        attributes(namesAndValues);
        svg.writeCharacters("\n");
    }

    private void attributes(Object... namesAndValues) throws XMLStreamException {
        for (int i = 0; i < namesAndValues.length; i += 2) {
            svg.writeAttribute(namesAndValues[i].toString(), namesAndValues[i + 1].toString());
        }
    }

    private static String tenths(double coordinate) {
        return String.format(Locale.ROOT, "%.1f", coordinate);
    }

    private int x(double at) {
        return LEFT + (int) (at / seconds * WIDTH);
    }

    private double y(double millis) {
        return TOP + WORK_HEIGHT * (1 - Math.min(1, millis / highestMs));
    }
}
