package khora.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import khora.api.agent.Importance;
import khora.api.agent.Strategy;
import khora.api.layout.Layout;
import khora.api.spi.Arrangement;
import khora.api.spi.Repack;
import khora.dcc.link.Cause;
import khora.dcc.link.Grant;
import khora.dcc.link.Target;
import khora.dcc.toml.BadInput;
import khora.dcc.trace.Entry;
import khora.dcc.trace.TraceReader;
import khora.dcc.trace.TraceWriter;

/** Any bytes are a trace, or are refused by the file's name. */
public final class TraceFuzz {
    private static final Path FILE = Path.of("fuzzed.trace");

    private TraceFuzz() {}

    /** Writes the first input, which has an entry of each type. */
    public static void main(String[] arguments) throws IOException {
        Cause cause = new Cause("why", "who");
        Grant grant = new Grant(Strategy.of("low", 1, 0.5), 1, Importance.OPTIONAL, Map.of("targetMs", 16.0), cause);
        try (TraceWriter trace = new TraceWriter(Path.of(arguments[0], "first"))) {
            List.of(
                            new Entry.Start(1, 60, true),
                            new Entry.Plugins(List.of(new Entry.Jar("a", "1", "00"))),
                            new Entry.Joined("a", "a", grant),
                            new Entry.Granted("a", grant),
                            new Entry.Retargeted(new Target(5, cause)),
                            new Entry.Repacked(new Repack(
                                    "c", "C", Layout.ROWS, new Arrangement(Layout.SPLIT, List.of("x")), "why", "who")),
                            new Entry.InMode("menu"),
                            new Entry.Resized(2, 3),
                            new Entry.Keyed(List.of("A"), 1, "a"),
                            new Entry.Pointed(1, 2, 3, 4),
                            new Entry.Ran(7, 1, List.of("a")),
                            new Entry.Left("a"),
                            new Entry.End(2))
                    .forEach(trace::write);
        }
    }

    /** Reads the bytes to their end. */
    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        Files.write(FILE, bytes);
        try (TraceReader trace = new TraceReader(FILE)) {
            while (trace.next() != null) {}
        } catch (BadInput refusal) {
            if (!String.valueOf(refusal.getMessage()).startsWith(FILE + " ")) {
                throw new AssertionError("A refusal names the file", refusal);
            }
        }
    }
}
