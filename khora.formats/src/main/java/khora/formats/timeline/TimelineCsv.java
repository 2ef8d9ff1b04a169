package khora.formats.timeline;

import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import khora.api.spi.OutputFile;
import khora.formats.Decimals;
import org.jspecify.annotations.Nullable;

/** Writes a timeline with a header and a row per frame. */
public final class TimelineCsv {
    private TimelineCsv() {}

    public static void write(Timeline timeline, Path file) throws IOException {
        OutputFile.write(file, stream -> write(timeline, stream));
    }

    /** A column of figures. Its header begins with a fixed word, so a name in it is never taken for a formula. */
    private record FigureColumn(String header, Function<Timeline.Figures, @Nullable Double> figure) {}

    /** Each agent has a column for its time. Levels and readings have one if any frame has a value for it. */
    private static List<FigureColumn> figureColumns(Timeline timeline) {
        Set<String> withLevels = new HashSet<>();
        Set<String> metrics = new TreeSet<>();
        try (Stream<Timeline.Row> rows = timeline.rows().get()) {
            rows.map(Timeline.Row::figures).forEach(figures -> {
                withLevels.addAll(figures.levels().keySet());
                metrics.addAll(figures.readings().keySet());
            });
        }
        List<FigureColumn> columns = new ArrayList<>();
        timeline.agents()
                .forEach(agent -> columns.add(new FigureColumn(
                        "ms:" + agent, figures -> figures.millis().get(agent))));
        timeline.agents().stream()
                .filter(withLevels::contains)
                .forEach(agent -> columns.add(new FigureColumn(
                        "level:" + agent, figures -> figures.levels().get(agent))));
        metrics.forEach(metric -> columns.add(new FigureColumn(
                "reading:" + metric, figures -> figures.readings().get(metric))));
        return columns;
    }

    private static void write(Timeline timeline, OutputStream stream) throws IOException {
        List<FigureColumn> columns = figureColumns(timeline);
        try (Writer out = new OutputStreamWriter(stream, StandardCharsets.UTF_8);
                Stream<Timeline.Row> rows = timeline.rows().get()) {
            out.write("frame,t_s,target_ms,work_ms,multiplier");
            for (String agent : timeline.agents()) {
                out.write("," + cell(agent));
            }
            for (FigureColumn column : columns) {
                out.write("," + cell(column.header()));
            }
            out.write('\n');
            long frame = 0;
            for (Iterator<Timeline.Row> each = rows.iterator(); each.hasNext(); frame++) {
                Timeline.Row row = each.next();
                out.write(frame + "," + Decimals.rounded(row.seconds(), 6) + "," + Decimals.rounded(row.targetMs(), 6)
                        + "," + Decimals.rounded(row.workMs(), 6) + "," + Decimals.rounded(row.multiplier(), 4));
                for (int agent = 0; agent < timeline.agents().size(); agent++) {
                    out.write("," + cell(row.strategy(agent)));
                }
                for (FigureColumn column : columns) {
                    Double figure = column.figure().apply(row.figures());
                    out.write(figure != null && Double.isFinite(figure) ? "," + Decimals.rounded(figure, 6) : ",");
                }
                out.write('\n');
            }
        }
    }

    /** Quotes a cell if needed. Text that starts like a formula gets an apostrophe, so that no spreadsheet runs it. */
    private static String cell(String text) {
        String inert = !text.isEmpty() && "=+-@\t\r".indexOf(text.charAt(0)) >= 0 ? "'" + text : text;
        return inert.chars().anyMatch(c -> ",;\"\n\r".indexOf(c) >= 0)
                ? '"' + inert.replace("\"", "\"\"") + '"'
                : inert;
    }
}
