package khora.dcc.capture;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import khora.api.spi.OutputFile;
import khora.dcc.link.AgentLink;

/**
 * Writes a real run as a scenario and its data file. It reads the frames twice, and its memory does not grow with their
 * number: first to measure the costs and to find the columns, and then to write the rows.
 */
public final class CaptureWriter {
    private final CapturedRun run;
    private final RunCosts costs;
    private final Map<Column, Integer> cellCounts = new LinkedHashMap<>();
    private int frames;
    private double seconds;
    private double highestFps;
    private long cellBytes;

    private CaptureWriter(CapturedRun run) {
        this.run = run;
        costs = new RunCosts(run);
    }

    /**
     * Writes both files, and returns the number of frames in them. That is fewer than the run's if a scenario cannot
     * hold them all.
     */
    public static int write(CapturedRun run, Path scenario) throws IOException {
        for (CapturedRun.Agent agent : run.agents()) {
            if (agent.strategies().size() > AgentLink.MAX_STRATEGIES) {
                throw new IOException("the agent " + agent.name() + " has offered more than the "
                        + AgentLink.MAX_STRATEGIES + " strategies that a scenario can hold");
            }
        }
        CaptureWriter writer = new CaptureWriter(run);
        writer.survey();
        Path data = CaptureFormat.dataFileOf(scenario);
        OutputFile.write(data, writer::writeRows);
        OutputFile.write(
                scenario,
                ScenarioText.of(run, writer.costs, writer.seconds, String.valueOf(data.getFileName()), writer.frames));
        return writer.frames;
    }

    private void survey() {
        ChangedCells cells = new ChangedCells(run);
        cellCounts.put(Column.Kind.WORK_MS.ofFrame(), 0);
        double lastHalf = 0;
        try (Stream<CapturedFrame> stream = run.frames().get()) {
            for (Iterator<CapturedFrame> each = stream.iterator(); each.hasNext(); frames++) {
                CapturedFrame frame = each.next();
                if (!hasRoomFor(frame)) {
                    break;
                }
                cells.next(frame).forEach((column, cell) -> {
                    cellCounts.merge(column, 1, Integer::sum);
                    cellBytes += cell.length();
                });
                costs.add(frame);
                seconds += frame.seconds();
                highestFps = Math.max(highestFps, frame.fps());
                lastHalf = frame.targetMs() / 2e3;
            }
        }
        // The scenario ends within the last frame, so that rounding neither adds a frame nor drops one.
        seconds -= lastHalf;
        costs.finish();
    }

    private boolean hasRoomFor(CapturedFrame frame) {
        double end = seconds + frame.seconds();
        long count = frames + 1L;
        return count <= CaptureFormat.MAX_FRAMES
                && count * run.agents().size() <= CaptureFormat.MAX_AGENT_FRAMES
                && end <= CaptureFormat.MAX_SECONDS
                && end * Math.min(CaptureFormat.MAX_FPS, Math.max(highestFps, frame.fps())) < CaptureFormat.MAX_FRAMES
                // A tenth is left for the header and for the quotation marks.
                && cellBytes + count * cellCounts.size() < 0.9 * CaptureFormat.MAX_DATA_BYTES;
    }

    /** The columns that change most often come first, so that most rows end early. */
    private void writeRows(OutputStream out) throws IOException {
        List<Column> columns = cellCounts.keySet().stream()
                .sorted(Comparator.comparing(cellCounts::get).reversed())
                .toList();
        ChangedCells changes = new ChangedCells(run);
        try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
                Stream<CapturedFrame> stream = run.frames().get()) {
            csv.writeRecord(columns.stream().map(Column::header).toList());
            stream.limit(frames).map(changes::next).forEachOrdered(cells -> {
                List<String> row = new ArrayList<>();
                for (int left = cells.size(); left > 0; ) {
                    String cell = cells.getOrDefault(columns.get(row.size()), "");
                    left -= cell.isEmpty() ? 0 : 1;
                    row.add(cell);
                }
                csv.writeRecord(row);
            });
        }
    }
}
