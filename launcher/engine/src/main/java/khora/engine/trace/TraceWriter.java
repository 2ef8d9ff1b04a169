package khora.engine.trace;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Consumer;
import khora.api.game.InputEvent;
import khora.api.spi.Injection;
import khora.api.spi.Repack;
import khora.dcc.link.Cause;
import khora.dcc.link.FrameTarget;
import khora.dcc.link.GrantedBudget;
import khora.engine.input.InputState;
import khora.engine.plugin.BundleId;
import khora.formats.AsyncFileWriter;
import khora.formats.json.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/**
 * Writes a trace without blocking the frame thread. The lines that come in every frame, for the frame and the mouse,
 * are formatted in a reused buffer and allocate nothing.
 */
public final class TraceWriter implements Closeable {
    static final String FORMAT = "khoraTrace";

    /** The newest format. */
    public static final int VERSION = 2;

    /** The bytes of a save on one line, where they take 64 KiB. */
    private static final int PIECE_BYTES = 48 << 10;

    private final AsyncFileWriter writer;
    private final StringBuilder line = new StringBuilder(256);
    private long frame;

    public TraceWriter(Path file) throws IOException {
        writer = new AsyncFileWriter(file);
    }

    /** Goes on with a trace that the background thread opens, and begins with {@link #writeHead}. */
    public TraceWriter(AsyncFileWriter.Opener opener) {
        writer = new AsyncFileWriter(opener);
    }

    /** Writes the first line of a trace and the save that it starts from, on the calling thread. */
    public static void writeHead(OutputStream out, TraceEntry.Start start, String saveName, Path save)
            throws IOException {
        TraceEntry.Load load =
                new TraceEntry.Load(saveName, TraceEntry.Load.Trigger.START, start.stateHash(), Files.size(save), null);
        String lines =
                line("start", 0, json -> writeStart(json, start)) + line("load", 0, json -> writeLoad(json, load));
        out.write(lines.getBytes(StandardCharsets.UTF_8));
        try (InputStream in = Files.newInputStream(save)) {
            while (copyPiece(in, out, 0)) {}
        }
    }

    private static boolean copyPiece(InputStream save, OutputStream out, long frame) throws IOException {
        byte[] data = save.readNBytes(PIECE_BYTES);
        if (data.length > 0) {
            out.write(saveBytesLine(frame, data).getBytes(StandardCharsets.UTF_8));
        }
        return data.length > 0;
    }

    /**
     * Writes a {@link TraceEntry.Frame} without allocating. An agent's name cannot contain a character that JSON must
     * escape.
     */
    public void writeFrame(long nanos, int steps, List<String> skipped) {
        line.setLength(0);
        line.append("{\"type\":\"frame\",\"frame\":")
                .append(frame++)
                .append(",\"steps\":")
                .append(steps);
        if (nanos != TraceEntry.Frame.ONE_STEP) {
            line.append(",\"nanos\":").append(nanos);
        }

        appendNames("skipped", skipped);
        writer.append(line.append("}\n"));
    }

    /** Writes an {@link TraceEntry.MouseMoved} without allocating. */
    public void writeMouse(float x, float y, float worldX, float worldY) {
        line.setLength(0);
        line.append("{\"type\":\"mouse\",\"frame\":").append(frame);
        line.append(",\"x\":").append((double) x).append(",\"y\":").append((double) y);
        line.append(",\"worldX\":")
                .append((double) worldX)
                .append(",\"worldY\":")
                .append((double) worldY);
        writer.append(line.append("}\n"));
    }

    private void appendNames(String property, List<String> names) {
        if (!names.isEmpty()) {
            line.append(",\"").append(property).append("\":");
            for (int i = 0; i < names.size(); i++) {
                line.append(i == 0 ? "[\"" : ",\"").append(names.get(i)).append('"');
            }
            line.append(']');
        }
    }

    public void write(TraceEntry entry) {
        switch (entry) {
            case TraceEntry.Frame(long nanos, int steps, List<String> skipped) -> writeFrame(nanos, steps, skipped);
            case TraceEntry.MouseMoved(float x, float y, float worldX, float worldY) ->
                writeMouse(x, y, worldX, worldY);
            case TraceEntry.ScreenResized(InputState.Size size) -> write("screen", json -> InputJson.write(size, json));
            case TraceEntry.InputReceived(InputEvent event) -> write("input", json -> InputJson.write(event, json));
            case TraceEntry.StrengthsChanged changed ->
                write("strengths", json -> InputJson.writeStrengths(changed.strengths(), json));
            case TraceEntry.BindingsChanged changed ->
                write("bindings", json -> InputJson.writeBindings(changed.bindings(), json));
            case TraceEntry.KeysChanged(List<String> held, float wheel, String typed) ->
                write("keys", json -> {
                    Json.strings(json, "held", held);
                    json.writeNumberProperty("wheel", (double) wheel).writeStringProperty("typed", typed);
                });
            case TraceEntry.Start start -> write("start", json -> writeStart(json, start));
            case TraceEntry.Resume resume -> write("resume", json -> writeResume(json, resume));
            case TraceEntry.BundlesChanged(List<BundleId> jars) -> write("plugins", json -> writeJars(json, jars));
            case TraceEntry.AgentJoined joined ->
                write(
                        "join",
                        json -> writeBudget(
                                json.writeStringProperty("bundle", joined.source()), joined.agent(), joined.budget()));
            case TraceEntry.AgentLeft(String agent) -> write("leave", json -> json.writeStringProperty("agent", agent));
            case TraceEntry.BudgetChanged(String agent, GrantedBudget budget) ->
                write("budget", json -> writeBudget(json, agent, budget));
            case TraceEntry.TargetChanged(FrameTarget target) ->
                write("target", json -> writeCause(json.writeNumberProperty("nanos", target.nanos()), target.cause()));
            case TraceEntry.LayoutChanged(Repack repack) -> write("layout", json -> writeRepack(json, repack));
            case TraceEntry.ModeChanged(String mode) -> write("mode", json -> json.writeStringProperty("mode", mode));
            case TraceEntry.ModeRequested requested ->
                write("request", json -> writeIfGiven(json, "mode", requested.mode()));
            case TraceEntry.SettingsChanged changed ->
                write("settings", json -> OutsideJson.write(changed.values(), json));
            case TraceEntry.Injected(Injection.Edit edit) -> write("edit", json -> OutsideJson.write(edit, json));
            case TraceEntry.Injected(Injection.Event event) -> write("event", json -> OutsideJson.write(event, json));
            case TraceEntry.Hash(long hash) ->
                write(
                        "hash",
                        json -> json.writeBooleanProperty("optional", true)
                                .writeStringProperty("stateHash", HexFormat.of().toHexDigits(hash)));
            case TraceEntry.Ready _ -> write("ready", _ -> {});
            case TraceEntry.Load load -> write("load", json -> writeLoad(json, load));
            case TraceEntry.SaveBytes(byte[] data) -> writer.append(saveBytesLine(frame, data));
            case TraceEntry.End(long hash) ->
                write(
                        "end",
                        json -> json.writeStringProperty(
                                "stateHash", HexFormat.of().toHexDigits(hash)));
        }
    }

    /** Writes a stream as {@link TraceEntry.SaveBytes}. The background thread reads it piece by piece, and closes it. */
    public void writeSave(InputStream save) {
        long number = frame;
        writer.append(new AsyncFileWriter.LargeText() {
            @Override
            public boolean writePiece(OutputStream out) throws IOException {
                return copyPiece(save, out, number);
            }

            @Override
            public void close() throws IOException {
                save.close();
            }
        });
    }

    /** Ends the trace here, because something that belongs in it is lost. {@link #close} throws the cause. */
    public void fail(IOException cause) {
        writer.fail(cause);
    }

    private void write(String type, Consumer<JsonGenerator> properties) {
        writer.append(line(type, frame, properties));
    }

    private static String line(String type, long frame, Consumer<JsonGenerator> properties) {
        return Json.line(
                json -> properties.accept(json.writeStringProperty("type", type).writeNumberProperty("frame", frame)));
    }

    private static String saveBytesLine(long frame, byte[] data) {
        return line(
                "bytes",
                frame,
                json -> json.writeStringProperty("base64", Base64.getEncoder().encodeToString(data)));
    }

    private static void writeStart(JsonGenerator json, TraceEntry.Start start) {
        json.writeNumberProperty(FORMAT, start.format());
        if (start.rules() != start.format()) {
            json.writeNumberProperty("rules", start.rules());
        }
        json.writeStringProperty("stateHash", HexFormat.of().toHexDigits(start.stateHash()));
        json.writeNumberProperty("stepsPerSecond", start.stepsPerSecond());
        json.writeBooleanProperty("headless", start.headless());
    }

    private static void writeResume(JsonGenerator json, TraceEntry.Resume resume) {
        json.writeNumberProperty("seed", resume.launch().seed());
        resume.launch().entities().ifPresent(count -> json.writeNumberProperty("entities", count));
        json.writeNumberProperty("number", resume.number()).writeNumberProperty("accumulated", resume.accumulated());
        InputJson.write(resume.input(), json);
    }

    private static void writeLoad(JsonGenerator json, TraceEntry.Load load) {
        json.writeStringProperty("file", load.file())
                .writeStringProperty("trigger", load.trigger().name())
                .writeStringProperty("stateHash", HexFormat.of().toHexDigits(load.stateHash()))
                .writeNumberProperty("bytes", load.bytes());
        writeIfGiven(json, "failure", load.failure());
    }

    private static void writeIfGiven(JsonGenerator json, String name, @Nullable String value) {
        if (value != null) {
            json.writeStringProperty(name, value);
        }
    }

    private static void writeJars(JsonGenerator json, List<BundleId> jars) {
        json.writeArrayPropertyStart("jars");
        jars.forEach(jar -> json.writeStartObject()
                .writeStringProperty("name", jar.name())
                .writeStringProperty("version", jar.version())
                .writeStringProperty("sha256", jar.digest())
                .writeEndObject());
        json.writeEndArray();
    }

    private static void writeBudget(JsonGenerator json, String agent, GrantedBudget budget) {
        json.writeStringProperty("agent", agent).writeStringProperty("strategy", budget.strategy());
        if (budget.quote().isContinuous()) {
            json.writeNumberProperty("level", budget.level());
        }
        json.writeNumberProperty("quality", budget.quote().quality())
                .writeNumberProperty("millis", budget.millis())
                .writeNumberProperty("memoryBytes", budget.memoryBytes())
                .writeNumberProperty("vramBytes", budget.vramBytes())
                .writeStringProperty("importance", budget.importance().name())
                .writeObjectPropertyStart("extras");
        new TreeMap<>(budget.extras()).forEach(json::writeNumberProperty);
        writeCause(json.writeEndObject(), budget.cause());
    }

    private static void writeRepack(JsonGenerator json, Repack repack) {
        json.writeStringProperty("component", repack.component())
                .writeStringProperty("subject", repack.subject())
                .writeStringProperty("from", repack.from().name())
                .writeStringProperty("to", repack.to().layout().name())
                .writeArrayPropertyStart("hot");
        repack.to().hotFields().forEach(json::writeString);
        writeCause(json.writeEndArray(), new Cause(repack.reason(), repack.source()));
    }

    private static void writeCause(JsonGenerator json, Cause cause) {
        json.writeStringProperty("reason", cause.reason()).writeStringProperty("source", cause.source());
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }
}
