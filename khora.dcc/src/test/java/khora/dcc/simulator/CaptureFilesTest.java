package khora.dcc.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import khora.api.agent.Strategy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A capture's files, as people move, save and damage them. */
class CaptureFilesTest {
    @TempDir
    Path folder;

    private Path scenario;
    private Path data;
    private String rows;
    private List<Outcome.Frame> expected;

    @BeforeEach
    void capture() throws IOException {
        MadeUpRun run = new MadeUpRun();
        run.name = "=décor, 'x'; ";
        run.strategies = List.of(Strategy.of("@low\n\"", 1, 0.5), Strategy.of("1/2", 2, 1));
        scenario = run.on("@low\n\"").add(40, 1.25).on("1/2").add(40, 2.5).write(folder.resolve("run.toml"));
        data = folder.resolve("run.frames.csv");
        rows = Files.readString(data);
        expected = frames(scenario);
    }

    private static List<Outcome.Frame> frames(Path file) {
        return Simulator.of(Scenario.read(file)).run().frames();
    }

    private void assertRefused(String... words) {
        assertThatThrownBy(() -> frames(scenario))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll(words);
    }

    @Test
    void oddNamesComeBackWholeAndBeginNoCell() {
        assertThat(Scenario.read(scenario).strategies()).isEqualTo(Map.of("=décor, 'x'; ", List.of("@low\n\"", "1/2")));
        assertThat(rows).startsWith("work_ms,\"ms:=décor, 'x'; \",").doesNotContainPattern("(?m)(^|,)\"?[=@+]");
    }

    @Test
    void theTwoFilesCanMoveTogether() throws IOException {
        Path elsewhere = Files.createDirectory(folder.resolve("elsewhere"));
        Files.move(data, elsewhere.resolve("run.frames.csv"));

        assertThat(frames(Files.move(scenario, elsewhere.resolve("renamed.toml"))))
                .isEqualTo(expected);
    }

    @Test
    void dataThatASpreadsheetHasSavedReadsTheSame() throws IOException {
        Files.writeString(
                data,
                Character.toString(0xFEFF) + rows.replace("\n", ",,\r\n").replace("1.25", "1.25E+00") + ",,,\r\n");

        assertThat(frames(scenario)).isEqualTo(expected);
    }

    @Test
    void missingDataIsNamed() throws IOException {
        Files.delete(data);

        assertRefused("run.frames.csv does not exist", "beside the scenario");
    }

    @Test
    void dataThatIsCutAnywhereBeforeItsLastRowIsRefused() throws IOException {
        for (int end = 0; end < rows.stripTrailing().lastIndexOf('\n'); end += 7) {
            Files.writeString(data, rows.substring(0, end));

            assertRefused("run.frames.csv");
        }
    }

    @Test
    void oversizedDataIsRefusedUnread() throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(data.toFile(), "rw")) {
            file.setLength((256L << 20) + 1);
        }

        assertRefused("run.frames.csv is larger than the limit of 256 MiB");
    }

    @Test
    void dataInAnotherEncodingIsNamed() throws IOException {
        Files.writeString(data, rows, StandardCharsets.ISO_8859_1);

        assertRefused("run.frames.csv, line 1", "Save the file as UTF-8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ,       | ;        | line 1: the header has no column work_ms
            entities | work_ms | line 1: the column "work_ms" appears twice
            entities | ms:b    | line 1: the column "ms:b" is not known
            1.25    | fast     | must be a number such as 1.5, not "fast"
            1.25    | -1       | must be from 0 to
            1.25    | 1e999    | must be from 0 to
            1.25    | 1,25,0,0 | line 2:
            2.5,,,2 | 2.5,,,3  | must be from 1 to 2, not "3"
            """)
    void aMistakeInTheDataIsNamedWithItsLine(String right, String wrong, String message) throws IOException {
        Files.writeString(data, rows.replace(right, wrong));

        assertRefused("run.frames.csv, line ", message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            frames = 80     | frames = 79        | line 81: there are more than the 79 frames
            frames = 80     | frames = 81        | has 80 frames, and its scenario says 81
            frames = 80     | frames = 2000000   | frames must be a whole number from 1 to 1000000
            frames = 80     | seed = 1           | lacks the key frames
            seconds = 0.795 | seconds = 5        | seconds is more than the 0.8 that
            "run.frames     | "../run.frames     | data must be the name of a file beside the scenario
            """)
    void aScenarioThatDoesNotSuitItsDataIsRefused(String right, String wrong, String message) throws IOException {
        Files.writeString(scenario, Files.readString(scenario).replace(right, wrong));

        assertRefused(message);
    }
}
