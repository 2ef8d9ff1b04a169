package khora.engine.trace;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import khora.api.agent.Importance;
import khora.api.agent.Strategy;
import khora.api.layout.Layout;
import khora.api.spi.LayoutSpec;
import khora.api.spi.Repack;
import khora.dcc.link.Cause;
import khora.dcc.link.FrameTarget;
import khora.dcc.link.GrantedBudget;
import khora.engine.plugin.BundleId;
import khora.formats.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * Reads a trace's entries one at a time. Any fault in the file is thrown as a {@link BadInputException} that names the
 * file and the line.
 */
public final class TraceReader implements AutoCloseable {
    private static final int MAX_LINE = 1 << 20;
    private static final long MAX_TARGET_NANOS = 60_000_000_000L;

    private final Path file;
    private final Reader in;
    private final TraceEntry.Start start;
    private final StringBuilder text = new StringBuilder();
    private final char[] buffer = new char[1 << 13];
    private int position;
    private int limit;
    private long line;
    private long frame;

    /** How many bytes of the last load's save are yet to come. */
    private long bytesDue;

    public TraceReader(Path file) {
        this.file = file;
        try {
            in = new InputStreamReader(Files.newInputStream(file), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new BadInputException(
                    file + (e instanceof NoSuchFileException ? " does not exist." : " cannot be read: " + e + "."));
        }
        try {
            start = readStart();
        } catch (BadInputException e) {
            close();
            throw e;
        }
    }

    private TraceEntry.Start readStart() {
        JsonFields fields;
        long version;
        try {
            fields = JsonFields.parse(requireNonNullElse(readLine(), "").replaceFirst("^\\x{FEFF}", ""));
            version = fields.whole(TraceWriter.FORMAT, 1, Long.MAX_VALUE);
        } catch (IllegalArgumentException _) {
            throw new BadInputException(file + " is not a Khora trace. Write one with --record.");
        }
        if (version > TraceWriter.VERSION) {
            throw new BadInputException(file + " is a trace of format " + version
                    + ", from a newer Khora. This one reads up to format " + TraceWriter.VERSION + ".");
        }
        return checked(() -> new TraceEntry.Start(
                (int) version,
                (int) (fields.has("rules") ? fields.whole("rules", 1, version) : version),
                hash(fields),
                (int) fields.whole("stepsPerSecond", 1, 10_000),
                fields.get("headless", Boolean.class)));
    }

    public TraceEntry.Start start() {
        return start;
    }

    /** Returns the next entry, or null at the end. An incomplete last line, which a killed run leaves, is ignored. */
    public @Nullable TraceEntry next() {
        for (String json; (json = readLine()) != null; ) {
            String whole = json;
            Optional<TraceEntry> entry = checked(() -> knownEntry(JsonFields.parse(whole)));
            if (entry.isPresent()) {
                return entry.get();
            }
        }
        return null;
    }

    /** Returns the number of frames read so far, which is the frame that the last entry belongs to unless it was one. */
    public long frame() {
        return frame;
    }

    private <T> T checked(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (IllegalArgumentException e) {
            throw new BadInputException(file + " is damaged at line " + line + ": " + e.getMessage() + ".");
        }
    }

    private @Nullable String readLine() {
        text.setLength(0);
        line++;
        try {
            for (int c; (c = read()) >= 0; text.append((char) c)) {
                if (c == '\n' && !text.toString().isBlank()) {
                    return text.toString();
                }
                if (text.length() == MAX_LINE) {
                    throw new BadInputException(
                            file + " is damaged at line " + line + ": it is longer than the limit of 1 MiB.");
                }
            }
            return null;
        } catch (IOException e) {
            throw new BadInputException(file + " cannot be read: " + e.getMessage() + ".");
        }
    }

    /** A {@code BufferedReader} takes a lock for each character, and a trace may hold saves of many megabytes. */
    private int read() throws IOException {
        if (position == limit) {
            position = 0;
            limit = Math.max(0, in.read(buffer));
        }
        return position < limit ? buffer[position++] : -1;
    }

    /** A later release may add types to format 2. It marks as optional those that a replay can do without. */
    private Optional<TraceEntry> knownEntry(JsonFields fields) {
        if (fields.get("frame", Long.class) != frame) {
            throw new IllegalArgumentException("frame " + frame + " should come here");
        }
        TraceEntry entry = entry(fields);
        if (entry != null) {
            countSaveBytes(entry);
        } else if (start.format() == 1) {
            throw new IllegalArgumentException("its type is not known");
        } else if (!fields.has("optional") || !fields.get("optional", Boolean.class)) {
            throw new BadInputException(
                    file + " needs a newer Khora: line " + line + " is of a type that this one does not know.");
        }
        return Optional.ofNullable(entry);
    }

    private void countSaveBytes(TraceEntry entry) {
        if (entry instanceof TraceEntry.SaveBytes(byte[] data)) {
            bytesDue -= data.length;
            if (bytesDue < 0) {
                throw new IllegalArgumentException("it holds more bytes than were loaded");
            }
        } else if (bytesDue > 0) {
            throw new IllegalArgumentException(bytesDue + " more bytes of a save should come here");
        } else if (entry instanceof TraceEntry.Load load) {
            bytesDue = load.bytes();
        }
    }

    private @Nullable TraceEntry entry(JsonFields fields) {
        return switch (fields.text("type")) {
            case "frame" -> {
                frame++;
                yield new TraceEntry.Frame(
                        fields.has("nanos") ? fields.whole("nanos", 0, Long.MAX_VALUE) : TraceEntry.Frame.ONE_STEP,
                        (int) fields.whole("steps", 0, Integer.MAX_VALUE),
                        fields.list("skipped", String.class));
            }
            case "plugins" ->
                new TraceEntry.BundlesChanged(fields.list("jars", JsonFields.class).stream()
                        .map(jar -> new BundleId(jar.text("name"), jar.text("version"), jar.text("sha256")))
                        .toList());
            case "join" -> new TraceEntry.AgentJoined(fields.text("agent"), fields.text("bundle"), budget(fields));
            case "leave" -> new TraceEntry.AgentLeft(fields.text("agent"));
            case "budget" -> new TraceEntry.BudgetChanged(fields.text("agent"), budget(fields));
            case "target" ->
                new TraceEntry.TargetChanged(
                        new FrameTarget(fields.whole("nanos", 1, MAX_TARGET_NANOS), cause(fields)));
            case "layout" ->
                new TraceEntry.LayoutChanged(new Repack(
                        fields.text("component"),
                        fields.text("subject"),
                        layout(fields, "from"),
                        new LayoutSpec(layout(fields, "to"), fields.list("hot", String.class)),
                        fields.text("reason"),
                        fields.text("source")));
            case "screen" -> new TraceEntry.ScreenResized(InputJson.size(fields));
            case "keys" ->
                new TraceEntry.KeysChanged(
                        fields.list("held", String.class), (float) fields.number("wheel"), fields.text("typed"));
            case "mouse" ->
                new TraceEntry.MouseMoved(
                        (float) fields.number("x"), (float) fields.number("y"), (float) fields.number("worldX"), (float)
                                fields.number("worldY"));
            case "mode" -> new TraceEntry.ModeChanged(fields.text("mode"));
            case "end" -> new TraceEntry.End(hash(fields));
            default -> start.format() == 1 ? null : formatTwoEntry(fields);
        };
    }

    private static @Nullable TraceEntry formatTwoEntry(JsonFields fields) {
        return switch (fields.text("type")) {
            case "settings" -> new TraceEntry.SettingsChanged(OutsideJson.settings(fields));
            case "edit" -> new TraceEntry.Injected(OutsideJson.edit(fields));
            case "event" -> new TraceEntry.Injected(OutsideJson.event(fields));
            case "hash" -> new TraceEntry.Hash(hash(fields));
            case "ready" -> new TraceEntry.Ready();
            case "resume" ->
                new TraceEntry.Resume(
                        new TraceEntry.Launch(
                                fields.get("seed", Long.class),
                                fields.has("entities")
                                        ? OptionalInt.of(
                                                (int) fields.whole("entities", Integer.MIN_VALUE, Integer.MAX_VALUE))
                                        : OptionalInt.empty()),
                        fields.whole("number", 0, Long.MAX_VALUE),
                        fields.whole("accumulated", 0, 999_999_999),
                        InputJson.state(fields));
            case "input" -> new TraceEntry.InputReceived(InputJson.event(fields));
            case "strengths" -> new TraceEntry.StrengthsChanged(InputJson.strengths(fields));
            case "bindings" -> new TraceEntry.BindingsChanged(InputJson.bindings(fields));
            case "request" -> new TraceEntry.ModeRequested(fields.textIfGiven("mode"));
            case "load" ->
                new TraceEntry.Load(
                        fields.text("file"),
                        TraceEntry.Load.Trigger.valueOf(fields.text("trigger")),
                        hash(fields),
                        fields.whole("bytes", 0, Long.MAX_VALUE),
                        fields.textIfGiven("failure"));
            case "bytes" -> new TraceEntry.SaveBytes(Base64.getDecoder().decode(fields.text("base64")));
            case "start" -> throw new IllegalArgumentException("the trace starts a second time");
            default -> null;
        };
    }

    private static Layout layout(JsonFields fields, String name) {
        return switch (fields.text(name)) {
            case "FIELDS" -> Layout.FIELDS;
            case "ROWS" -> Layout.ROWS;
            case "SPLIT" -> Layout.SPLIT;
            default -> throw new IllegalArgumentException("its " + name + " is not FIELDS, ROWS or SPLIT");
        };
    }

    private static long hash(JsonFields fields) {
        return HexFormat.fromHexDigitsToLong(fields.text("stateHash"));
    }

    private static GrantedBudget budget(JsonFields fields) {
        Strategy strategy = strategy(fields)
                .withMemory(fields.whole("memoryBytes", 0, Long.MAX_VALUE))
                .withVram(fields.whole("vramBytes", 0, Long.MAX_VALUE));
        JsonFields extras = fields.get("extras", JsonFields.class);
        return new GrantedBudget(
                strategy,
                strategy.millis(),
                Importance.valueOf(fields.text("importance")),
                Map.copyOf(extras.values().keySet().stream().collect(toMap(name -> name, extras::number))),
                cause(fields));
    }

    /** A trace holds one point of a continuous strategy, which is all that a budget shows. So any range around it will do. */
    private static Strategy strategy(JsonFields fields) {
        String name = fields.text("strategy");
        double millis = fields.number("millis");
        double quality = fields.number("quality");
        if (!fields.has("level")) {
            return Strategy.of(name, millis, quality);
        }
        double level = fields.number("level");
        return Strategy.range(name, Math.min(level, 0), level < 0 ? 0 : Math.max(level, 1), _ -> millis, _ -> quality)
                .at(level);
    }

    private static Cause cause(JsonFields fields) {
        return new Cause(fields.text("reason"), fields.text("source"));
    }

    @Override
    public void close() {
        try {
            in.close();
        } catch (IOException _) {
            // Nothing was written, so nothing is lost.
        }
    }
}
