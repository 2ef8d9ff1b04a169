package khora.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import khora.dcc.capture.CaptureFormat;
import khora.dcc.simulator.Scenario;
import khora.formats.BadInputException;

/** Any bytes are the data file of a capture, or are refused by a file's name. */
public final class CaptureFuzz {
    private static final Path SCENARIO = Path.of("fuzzed.toml");

    private CaptureFuzz() {}

    /** Writes the scenario, and a first input with a column of each kind. */
    public static void main(String[] arguments) throws IOException {
        Files.writeString(SCENARIO, """
                seconds = 0.1
                frames = 2
                data = "fuzzed.frames.csv"
                [[agents]]
                name = "a"
                strategies = [{ name = "low", quote_ms = 1, quality = 0.5 }, { name = "high", quote_ms = 2, quality = 1 }]
                """);
        Path seed = Files.writeString(Path.of(arguments[0], "frames"), """
                work_ms,ms:a,size:a,share_done:a,quote_ms.1:a,reading:heapBytes,entities,steps,state:a,target_ms,strategy:a
                5,1,100,1,1.5,2000,100,1,ran,16.6,2
                6,,,,none,none,,2,skipped
                """);
        Files.copy(seed, CaptureFormat.dataFileOf(SCENARIO), StandardCopyOption.REPLACE_EXISTING);
        var _ = Scenario.read(SCENARIO);
    }

    /** Reads the scenario with these bytes beside it. */
    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        Files.write(CaptureFormat.dataFileOf(SCENARIO), bytes);
        try {
            var _ = Scenario.read(SCENARIO);
        } catch (BadInputException refusal) {
            if (!String.valueOf(refusal.getMessage()).contains("fuzzed.")) {
                throw new AssertionError("A refusal names the file", refusal);
            }
        }
    }
}
