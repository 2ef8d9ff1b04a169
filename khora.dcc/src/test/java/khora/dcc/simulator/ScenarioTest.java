package khora.dcc.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenarioTest {
    private static final String CLEAN = """
            # Café
            seconds = 2.0
            host_ms = [[1.0, 2.0], [1.0, 15.0]]
            noise = 0.05

            [[agents]]
            name = "décor"
            strategies = [
              { name = "=low, <b>", quote_ms = 1.0, quality = 0.5 },
              { name = "high", quote_ms = 4.0, quality = 1.0 },
            ]

            [[events]]
            at = 0.5
            thermal = "warm"
            """;

    @TempDir
    Path folder;

    private List<Outcome.Frame> frames(String text, String charset) throws IOException {
        return Simulator.of(
                        Scenario.read(Files.write(folder.resolve("s.toml"), text.getBytes(Charset.forName(charset)))))
                .run()
                .frames();
    }

    @Test
    void aFileSavedAsPeopleSaveItReadsLikeACleanOne() throws IOException {
        List<Outcome.Frame> expected = frames(CLEAN, "UTF-8");
        String bom = Character.toString(0xFEFF);

        assertThat(frames(bom + CLEAN.replace("\n", "\r\n"), "UTF-8")).isEqualTo(expected);
        assertThat(frames(bom + CLEAN, "UTF-16LE")).isEqualTo(expected);
        assertThat(frames(CLEAN, "UTF-16")).isEqualTo(expected);
        assertThat(frames(CLEAN, "windows-1252")).isEqualTo(expected);
        assertThat(frames(
                        CLEAN.replaceAll("\\.0\\b", "").replace("warm", "WARM").strip(), "UTF-8"))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            noise = 0.05   | nosie = 0.05    | line 4: nosie is not known. Did you mean noise?
            noise = 0.05   | noise = 0,05    | Write numbers with a decimal point.
            noise = 0.05   | noise = nan     | line 4: noise must be a number from 0 to 1, not NaN.
            seconds = 2.0  | fps = 30        | the file lacks the key seconds.
            seconds = 2.0  | seconds = 80000 | line 2: seconds times fps must be at most 1000000 frames.
            [1.0, 15.0]    | [0.5, 15.0]     | line 3: host_ms goes back in time
            quote_ms = 4.0 | quote_ms = "4"  | line 10: agents.strategies.quote_ms must be a number from 0 to 600000, not "4".
            "warm"         | "hot"           | line 15: events.thermal must be one of "cool", "warm"
            at = 0.5       | at = 1;hitch_ms = 1 | must have exactly one of
            name = "décor" | name = "a";mode = { manual = "ultra" } | line 8: agents.mode names "ultra"
            """)
    void aMistakeIsNamedWithItsLine(String right, String wrong, String message) {
        assertThatThrownBy(() -> frames(CLEAN.replace(right, wrong.replace(';', '\n')), "UTF-8"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("s.toml", message);
    }

    @Test
    void anOversizedOrAbsurdlyNestedFileIsRefused() {
        assertThatThrownBy(() -> frames("#".repeat(2 << 20), "UTF-8")).hasMessageContaining("limit of 1 MiB");
        assertThatThrownBy(() -> frames("host_ms = " + "[".repeat(100_000), "UTF-8"))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void theFiguresFollowTheirDefinitions() {
        Outcome outcome = Simulator.of(Scenario.parse("""
                        seconds = 10
                        fps = 100
                        host_ms = 4
                        events = [{ at = 5, hitch_ms = 3 }]
                        [[agents]]
                        name = "a"
                        priority = 3
                        bias = 2
                        mode = { manual = "low" }
                        strategies = [{ name = "low", quote_ms = 2, quality = 0.4 }, { name = "high", quote_ms = 3, quality = 0.8 }]
                        """)).run();

        assertThat(outcome.frames())
                .hasSize(1000)
                .first()
                .isEqualTo(new Outcome.Frame(0, 10, 8, 1, Map.of("a", "low"), 3 * 0.4, 3 * 0.8));
        assertThat(outcome.missedShare()).isEqualTo(0.001);
        assertThat(outcome.qualityVsOracle()).isCloseTo(0.5, within(1e-9));
        assertThat(outcome.frames().get(501).seconds()).isEqualTo(5.011);
    }

    @Test
    void namesStayTextInTheCsvAndThePlot() throws Exception {
        Outcome outcome = Simulator.of(Scenario.parse(CLEAN)).run();
        outcome.writeCsv(folder.resolve("out.csv"));
        outcome.writePlot(folder.resolve("out.svg"));

        List<String> rows = Files.readAllLines(folder.resolve("out.csv"));
        assertThat(rows)
                .hasSize(outcome.frames().size() + 1)
                .first()
                .isEqualTo(
                        "frame,t_s,target_ms,work_ms,multiplier,décor,ms:décor,reading:celsius,reading:celsiusOverLimit,reading:thermalThrottling");
        assertThat(rows.get(1)).startsWith("0,0,16.666667,").contains(",1,\"'=low, <b>\"");
        assertThat(javax.xml.parsers.DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(folder.resolve("out.svg").toFile())
                        .getDocumentElement()
                        .getTextContent())
                .contains("=low, <b>", "décor");
    }
}
