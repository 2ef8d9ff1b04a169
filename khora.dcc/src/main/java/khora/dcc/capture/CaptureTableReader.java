package khora.dcc.capture;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import khora.dcc.capture.Column.Kind;
import khora.dcc.link.AgentModeToml;
import khora.formats.BadInputException;
import khora.formats.Decimals;
import khora.formats.toml.TomlText;
import khora.formats.toml.TomlValue;

/** Reads and checks the data file of a capture. */
final class CaptureTableReader {
    private static final int MAX_CELL_CHARS = 4096;
    private static final int LONGEST_SHOWN = 60;
    private static final String READING = Kind.READING.of("").header();
    private static final List<Kind> OF_FRAME = List.of(
            Kind.WORK_MS, Kind.TARGET_MS, Kind.FPS, Kind.STEPS, Kind.ENTITIES, Kind.LOADING, Kind.LATE, Kind.GAME_MODE);
    private static final List<Kind> OF_AGENT = List.of(
            Kind.STATE, Kind.MS, Kind.STRATEGY, Kind.LEVEL, Kind.SHARE_DONE, Kind.MODE, Kind.PRIORITY, Kind.SIZE);

    private final Path file;
    private final Map<String, Integer> strategies;
    private final CaptureTable table = new CaptureTable();
    private final List<Column> columns = new ArrayList<>();
    private long line;

    CaptureTableReader(Path file, Map<String, Integer> strategies) {
        this.file = file;
        this.strategies = strategies;
    }

    CaptureTable read(int frames) {
        if (!Files.isRegularFile(file)) {
            throw new BadInputException(file + (Files.exists(file) ? " is not a file." : " does not exist.")
                    + " It has the frames of the capture, and belongs beside the scenario.");
        }
        try {
            if (Files.size(file) > CaptureFormat.MAX_DATA_BYTES) {
                throw new BadInputException(
                        file + " is larger than the limit of " + (CaptureFormat.MAX_DATA_BYTES >> 20) + " MiB.");
            }
            readRecords(frames);
        } catch (CsvParseException e) {
            throw new BadInputException(file + " is not valid CSV after line " + line + ": "
                    + requireNonNullElse(e.getCause(), e).getMessage());
        } catch (IOException | UncheckedIOException e) {
            throw new BadInputException(file + " cannot be read: "
                    + (e instanceof AccessDeniedException ? "there is no permission" : e.getMessage()) + ".");
        }
        if (table.rows < frames) {
            throw new BadInputException(file + " has " + table.rows + " frames, and its scenario says " + frames
                    + ". It was cut short, or it belongs to another capture.");
        }
        return table;
    }

    private void readRecords(int frames) throws IOException {
        try (CsvReader<CsvRecord> csv = CsvReader.builder()
                .detectBomHeader(true)
                .allowMissingFields(true)
                .allowExtraFields(true)
                .ofCsvRecord(file)) {
            for (CsvRecord record : csv) {
                line = record.getStartingLineNumber();
                List<String> cells = record.getFields();
                if (cells.stream().allMatch(String::isBlank)) {
                    continue;
                }
                if (columns.isEmpty()) {
                    readHeader(cells);
                } else if (table.rows == frames) {
                    throw bad("there are more than the " + frames
                            + " frames that the scenario says. The file may belong to another capture");
                } else {
                    readRow(cells);
                }
            }
        }
    }

    private void readHeader(List<String> cells) {
        Map<String, Column> known = knownColumns();
        if (cells.stream()
                .noneMatch(cell -> cell.strip().equals(Kind.WORK_MS.ofFrame().header()))) {
            throw bad(
                    "the header has no column work_ms. The file must begin with its header, and have commas between its cells");
        }
        Set<Column> seen = new HashSet<>();
        int end = cells.size();
        while (cells.get(end - 1).isBlank()) {
            end--;
        }
        for (String cell : cells.subList(0, end)) {
            String header = cell.stripLeading();
            // A name may itself end in a space, so the header is first taken as it stands.
            Column column = header.startsWith(READING)
                    ? Kind.READING.of(header.substring(READING.length()))
                    : known.getOrDefault(header, known.get(header.strip()));
            if (column == null) {
                throw bad("the column " + shown(cell)
                        + " is not known, or names an agent or a strategy that the scenario lacks"
                        + (cell.indexOf(0xFFFD) >= 0 ? ". Save the file as UTF-8" : ""));
            }
            if (!seen.add(column)) {
                throw bad("the column " + shown(cell) + " appears twice");
            }
            columns.add(column);
        }
    }

    private Map<String, Column> knownColumns() {
        List<Column> all = new ArrayList<>(OF_FRAME.stream().map(Kind::ofFrame).toList());
        strategies.forEach((agent, count) -> {
            OF_AGENT.forEach(kind -> all.add(kind.of(agent)));
            for (int i = 0; i < count; i++) {
                all.add(Kind.QUOTE_MS.of(agent, i));
                all.add(Kind.QUALITY.of(agent, i));
            }
        });
        return all.stream().collect(toMap(Column::header, column -> column));
    }

    private void readRow(List<String> cells) {
        for (int i = 0; i < cells.size(); i++) {
            String cell = cells.get(i).strip();
            if (cell.isEmpty()) {
                continue;
            }
            if (i >= columns.size()) {
                throw bad("there are more cells than the header has columns. Write numbers with a decimal point");
            }
            if (cell.length() > MAX_CELL_CHARS) {
                throw bad("a cell is longer than " + MAX_CELL_CHARS + " characters");
            }
            readCell(columns.get(i), cell);
        }
        if (table.rows++ == 0 && Double.isNaN(table.number(Kind.WORK_MS.ofFrame(), 0))) {
            throw bad("the first frame has no work_ms");
        }
    }

    private void readCell(Column column, String cell) {
        switch (column.kind()) {
            case STATE ->
                table.activities
                        .computeIfAbsent(column.subject(), _ -> new TreeMap<>())
                        .put(
                                table.rows,
                                Stream.of(Activity.values())
                                        .filter(activity -> activity.word().equalsIgnoreCase(cell))
                                        .findFirst()
                                        .orElseThrow(() -> mustBe(column, "absent, ran, idle or skipped", cell)));
            case MODE ->
                table.modes
                        .computeIfAbsent(column.subject(), _ -> new TreeMap<>())
                        .put(table.rows, toml(column, cell, "a mode as the settings spell it", AgentModeToml::read));
            case GAME_MODE -> table.gameModes.put(table.rows, toml(column, cell, "text in quotes", TomlValue::text));
            default -> table.add(column, number(column, cell));
        }
    }

    private <T> T toml(Column column, String cell, String expectation, Function<TomlValue, T> reader) {
        try {
            return reader.apply(TomlText.parse("a cell", "value = " + cell).require("value"));
        } catch (BadInputException _) {
            throw mustBe(column, expectation, cell);
        }
    }

    private double number(Column column, String cell) {
        Kind kind = column.kind();
        if (kind.mayBeNone() && cell.equalsIgnoreCase(CaptureFormat.NONE)) {
            return Double.NaN;
        }
        double value;
        try {
            value = new BigDecimal(cell).doubleValue();
        } catch (NumberFormatException _) {
            throw mustBe(column, "a number such as 1.5", cell);
        }
        double most = kind == Kind.STRATEGY ? strategies.getOrDefault(column.subject(), 0) : kind.most;
        if (value < kind.least || value > most) {
            throw mustBe(
                    column,
                    most == Double.MAX_VALUE
                            ? "finite"
                            : "from " + Decimals.rounded(kind.least, 3) + " to " + Decimals.rounded(most, 3),
                    cell);
        }
        if ((kind == Kind.STRATEGY || kind == Kind.STEPS) && value != Math.rint(value)) {
            throw mustBe(column, "a whole number", cell);
        }
        return value;
    }

    private BadInputException mustBe(Column column, String expectation, String cell) {
        return bad(column.header() + " must be " + expectation + ", not " + shown(cell));
    }

    private BadInputException bad(String problem) {
        return new BadInputException(file + ", line " + line + ": " + problem + ".");
    }

    private static String shown(String cell) {
        return TomlText.quoted(cell.length() > LONGEST_SHOWN ? cell.substring(0, LONGEST_SHOWN) + "..." : cell);
    }
}
