package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class LayoutsIT {
    private static final String SMALL = "run --headless --unpaced --entities 500 --frames 20 ";

    @TempDir
    Path folder;

    private void writeProfile(String vitals) throws IOException {
        Files.writeString(
                folder.resolve("p.toml"), "khora_layouts = 1\n[components]\n'swarm.Vitals' = " + vitals + "\n");
    }

    @Test
    void adviceBecomesARepackThatAReplayFollows() throws Exception {
        writeProfile("{ layout = 'rows' }");
        String game = "run --headless --unpaced --entities 5000 --set render.enabled=false --layout-profile p.toml ";
        String eager =
                "--set layout.payback=0 --set layout.window_frames=1000000 --set layout.memory_pressure=1 --set plugins.khora.layout-advisor.min_kilobytes=0 --set plugins.khora.layout-advisor.interleaved_field_ns=10 ";
        JsonNode change;
        try (Khora khora =
                Khora.start(folder, game + eager + "--record t.trace --events events.jsonl --report live.json")) {
            assertThat(khora.awaitEvent("layout.advised", "Vitals", 1)
                            .get("source")
                            .asString())
                    .isEqualTo("khora.layout-advisor");
            change = khora.awaitEvent("layout.changed", "Vitals", 1);
            assertThat(khora.stop().err()).doesNotContain("Exception");
        }
        assertThat(change.get("from").asString()).isEqualTo("rows");
        assertThat(change.get("to").asString()).isEqualTo("fields");
        assertThat(change.get("reason").asString()).contains("swept in large batches", "a repack costs");

        try (Khora khora = Khora.start(folder, game + "--replay t.trace --events events.jsonl --report replay.json")) {
            assertThat(khora.await().status()).isZero();
            JsonNode followed = khora.awaitEvent("layout.changed", "Vitals", 1);
            assertThat(followed.get("frame")).isEqualTo(change.get("frame"));
            assertThat(followed.get("reason")).isEqualTo(change.get("reason"));
        }
        for (String key : List.of("stateHash", "layouts", "repacks")) {
            assertThat(Khora.json(folder.resolve("replay.json")).get(key))
                    .isEqualTo(Khora.json(folder.resolve("live.json")).get(key));
        }
    }

    @Test
    void aSavedProfileIsAppliedWithNoRepackUnlessALayoutIsForced() throws Exception {
        JsonNode first = Khora.report(folder, SMALL + "--repack-every 7 --save-layout-profile p.toml");
        assertThat(Files.readString(folder.resolve("p.toml")))
                .contains("\"swarm.Vitals\" = { layout = \"split\", hot = [\"health\"] }")
                .doesNotContain("swarm.Position");

        JsonNode second = Khora.report(folder, SMALL + "--layout-profile p.toml --save-layout-profile p.toml");
        assertThat(second.get("layouts")).isEqualTo(first.get("layouts"));
        assertThat(second.get("stateHash")).isEqualTo(first.get("stateHash"));
        assertThat(second.get("repacks").asInt()).isZero();

        JsonNode forced = Khora.report(folder, SMALL + "--layout-profile p.toml --layout rows");
        assertThat(forced.at("/layouts/Vitals").asString()).isEqualTo("rows");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'rows'        | 'colums'            | p.toml, line 3: components."swarm.Vitals".layout must be one of
            'rows'        | 'rows', hot = ['x'] | hot is only for the split layout
            = 1           | = 2                 | khora_layouts is 2, and this Khora reads format 1
            khora_layouts | other               | p.toml is not a layout profile
            """)
    void aBadProfileIsRefusedByName(String right, String wrong, String message) throws Exception {
        writeProfile("{ layout = 'rows' }");
        Path file = folder.resolve("p.toml");
        Files.writeString(file, Files.readString(file).replace(right, wrong));

        Khora.Result result = Khora.run(folder, SMALL + "--layout-profile p.toml");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(message).doesNotContain("\tat ");
    }
}
