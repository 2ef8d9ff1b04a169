package khora.dcc.capture;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import khora.api.control.AgentMode;
import khora.api.schedule.Schedule;
import khora.dcc.capture.Column.Kind;
import org.jspecify.annotations.Nullable;

/**
 * The data file of a capture, in memory. Only the cells that the file has are kept. Immutable once it has been read.
 */
public final class CaptureTable {
    /** The table of a scenario without a data file. Every look-up gives its default. */
    public static final CaptureTable EMPTY = new CaptureTable();

    /** The cells of a column of numbers, in the order of their rows. */
    private static final class Numbers {
        int[] rows = new int[4];
        double[] values = new double[4];
        int size;

        void add(int row, double value) {
            if (size == rows.length) {
                rows = Arrays.copyOf(rows, 2 * size);
                values = Arrays.copyOf(values, 2 * size);
            }
            rows[size] = row;
            values[size++] = value;
        }

        double at(int row, double initial) {
            int found = Arrays.binarySearch(rows, 0, size, row);
            int index = found >= 0 ? found : -2 - found;
            return index < 0 ? initial : values[index];
        }
    }

    private final Map<Column, Numbers> numbers = new LinkedHashMap<>();
    final Map<String, NavigableMap<Integer, Activity>> activities = new HashMap<>();
    final Map<String, NavigableMap<Integer, AgentMode>> modes = new HashMap<>();
    final NavigableMap<Integer, String> gameModes = new TreeMap<>();
    int rows;

    CaptureTable() {}

    /**
     * Reads a data file.
     *
     * @param strategies the number of strategies of each of the scenario's agents
     * @param frames the number of rows that the scenario expects
     * @throws BadInputException with the file, the line and the fix, if it does not suit the scenario
     */
    public static CaptureTable read(Path file, Map<String, Integer> strategies, int frames) {
        return new CaptureTableReader(file, strategies).read(frames);
    }

    void add(Column column, double value) {
        numbers.computeIfAbsent(column, _ -> new Numbers()).add(rows, value);
    }

    public int rows() {
        return rows;
    }

    /** Returns a cell, or the column's own default if neither it nor a row above has one. {@code none} is NaN. */
    public double number(Column column, int row) {
        return number(column, row, column.kind().initial);
    }

    /** Returns a cell, or the given value if neither it nor a row above has one. {@code none} is NaN. */
    public double number(Column column, int row, double initial) {
        Numbers cells = numbers.get(column);
        return cells == null ? initial : cells.at(row, initial);
    }

    /** Returns the names of the metrics that have a column. */
    public List<String> metrics() {
        return numbers.keySet().stream()
                .filter(column -> column.kind() == Kind.READING)
                .map(Column::subject)
                .toList();
    }

    public Activity activity(String agent, int row) {
        return latest(activities.get(agent), row, Activity.RAN);
    }

    public AgentMode mode(String agent, int row, AgentMode initial) {
        return latest(modes.get(agent), row, initial);
    }

    public String gameMode(int row) {
        return latest(gameModes, row, Schedule.DEFAULT_MODE);
    }

    private static <T> T latest(@Nullable NavigableMap<Integer, T> cells, int row, T initial) {
        Map.Entry<Integer, T> entry = cells == null ? null : cells.floorEntry(row);
        return entry == null ? initial : entry.getValue();
    }
}
