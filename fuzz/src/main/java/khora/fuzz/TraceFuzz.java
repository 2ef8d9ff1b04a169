package khora.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import khora.api.agent.Importance;
import khora.api.agent.Strategy;
import khora.api.game.InputEvent;
import khora.api.game.Key;
import khora.api.layout.Layout;
import khora.api.spi.Injection;
import khora.api.spi.LayoutSpec;
import khora.api.spi.Repack;
import khora.dcc.link.Cause;
import khora.dcc.link.FrameTarget;
import khora.dcc.link.GrantedBudget;
import khora.engine.input.InputState;
import khora.engine.plugin.BundleId;
import khora.engine.settings.AgentSettings;
import khora.engine.trace.TraceEntry;
import khora.engine.trace.TraceEntry.Load.Trigger;
import khora.engine.trace.TraceReader;
import khora.engine.trace.TraceWriter;
import khora.formats.BadInputException;

/** Any bytes are a trace, or are refused by the file's name. */
public final class TraceFuzz {
    private static final Path FILE = Path.of("fuzzed.trace");

    private TraceFuzz() {}

    /** Writes a first input for each format, with an entry of each of its types. */
    public static void main(String[] arguments) throws IOException {
        writeSeed(Path.of(arguments[0], "format-1"), 1, List.of(new TraceEntry.ModeChanged("menu")));
        InputEvent press = new InputEvent(
                InputEvent.Kind.PRESSED,
                Key.MOUSE_LEFT,
                0,
                "a",
                1,
                Set.of(InputEvent.Modifier.ALT),
                new InputEvent.Mouse(1, 2, 3, 4));
        InputState input = new InputState();
        input.receive(press);
        input.beginFrame();
        Path second = Path.of(arguments[0], "format-2");
        writeSeed(
                second,
                2,
                List.of(
                        new TraceEntry.Load("a.sav", Trigger.START, 3, 4, null),
                        new TraceEntry.SaveBytes(new byte[] {1, 2, 3}),
                        new TraceEntry.SaveBytes(new byte[] {4}),
                        new TraceEntry.Ready(),
                        new TraceEntry.Load("b.sav", Trigger.REQUEST, 5, 0, "does not exist."),
                        new TraceEntry.Resume(new TraceEntry.Launch(1, OptionalInt.of(2)), 3, 4, input.copy()),
                        new TraceEntry.InputReceived(press),
                        new TraceEntry.StrengthsChanged(Map.of("PAD_LEFT_TRIGGER@1", 0.5f)),
                        new TraceEntry.BindingsChanged(Map.of("jump", List.of(Key.K))),
                        new TraceEntry.SettingsChanged(
                                new AgentSettings.Values(Map.of("a", Map.of("b", 1.5, "c", "d")))),
                        new TraceEntry.Injected(new Injection.Edit(1, "A.b", "2")),
                        new TraceEntry.Injected(new Injection.Event("A", Map.of("b", "2"))),
                        new TraceEntry.Hash(3),
                        new TraceEntry.ModeRequested("menu"),
                        new TraceEntry.ModeRequested(null)));
        Files.writeString(second, "{\"type\":\"later\",\"frame\":1,\"optional\":true}\n", StandardOpenOption.APPEND);
    }

    private static void writeSeed(Path file, int format, List<TraceEntry> ownEntries) throws IOException {
        Cause cause = new Cause("why", "who");
        GrantedBudget grant =
                new GrantedBudget(Strategy.of("low", 1, 0.5), 1, Importance.OPTIONAL, Map.of("targetMs", 16.0), cause);
        try (TraceWriter trace = new TraceWriter(file)) {
            trace.write(new TraceEntry.Start(format, 1, 1, 60, true));
            ownEntries.forEach(trace::write);
            List.of(
                            new TraceEntry.BundlesChanged(List.of(new BundleId("a", "1", "00"))),
                            new TraceEntry.AgentJoined("a", "a", grant),
                            new TraceEntry.BudgetChanged("a", grant),
                            new TraceEntry.TargetChanged(new FrameTarget(5, cause)),
                            new TraceEntry.LayoutChanged(new Repack(
                                    "c", "C", Layout.ROWS, new LayoutSpec(Layout.SPLIT, List.of("x")), "why", "who")),
                            new TraceEntry.ScreenResized(new InputState.Size(2, 3, 4, 5)),
                            new TraceEntry.KeysChanged(List.of("A"), 1, "a"),
                            new TraceEntry.MouseMoved(1, 2, 3, 4),
                            new TraceEntry.Frame(7, 1, List.of("a")),
                            new TraceEntry.AgentLeft("a"),
                            new TraceEntry.End(2))
                    .forEach(trace::write);
        }
    }

    /** Reads the bytes to their end. */
    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        Files.write(FILE, bytes);
        try (TraceReader trace = new TraceReader(FILE)) {
            while (trace.next() != null) {}
        } catch (BadInputException refusal) {
            if (!String.valueOf(refusal.getMessage()).startsWith(FILE + " ")) {
                throw new AssertionError("A refusal names the file", refusal);
            }
        }
    }
}
