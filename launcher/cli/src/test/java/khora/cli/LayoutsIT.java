package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class LayoutsIT {
    private static final String SMALL = "run --headless --unpaced --simd off --entities 500 --frames 20 ";

    @TempDir
    Path folder;

    private void writeProfile(String vitals) throws IOException {
        Files.writeString(
                folder.resolve("p.toml"), "khora_layouts = 1\n[components]\n'swarm.Vitals' = " + vitals + "\n");
    }

    @Test
    @Tag("slow")
    void adviceBecomesARepackThatAReplayFollows() throws Exception {
        writeProfile("{ layout = 'rows' }");
        String game = "run --headless --unpaced --entities 5000 --set render.enabled=false --layout-profile p.toml ";
        String eager =
                "--set layout.payback=0 --set layout.window_frames=1000000 --set layout.memory_pressure=1 --set plugins.khora.layout-advisor.min_kilobytes=0 --set plugins.khora.layout-advisor.interleaved_field_ns=10 ";
        JsonNode change;
        try (KhoraProcess khora = KhoraProcess.start(
                folder, game + eager + "--record t.trace --events events.jsonl --report live.json")) {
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

        try (KhoraProcess khora =
                KhoraProcess.start(folder, game + "--replay t.trace --events events.jsonl --report replay.json")) {
            assertThat(khora.await().status()).isZero();
            JsonNode followed = khora.awaitEvent("layout.changed", "Vitals", 1);
            assertThat(followed.get("frame")).isEqualTo(change.get("frame"));
            assertThat(followed.get("reason")).isEqualTo(change.get("reason"));
        }
        for (String key : List.of("stateHash", "layouts", "repacks")) {
            assertThat(JsonFiles.read(folder.resolve("replay.json")).get(key))
                    .isEqualTo(JsonFiles.read(folder.resolve("live.json")).get(key));
        }
    }

    @Test
    void aSavedProfileIsAppliedWithNoRepack() throws IOException {
        JsonNode first = KhoraInProcess.report(folder, SMALL + "--repack-every 7 --save-layout-profile ./p.toml");
        assertThat(Files.readString(folder.resolve("p.toml")))
                .contains("\"swarm.Vitals\" = { layout = \"split\", hot = [\"health\"] }")
                .doesNotContain("swarm.Position");

        JsonNode second =
                KhoraInProcess.report(folder, SMALL + "--layout-profile ./p.toml --save-layout-profile ./p.toml");
        assertThat(second.get("layouts")).isEqualTo(first.get("layouts"));
        assertThat(second.get("stateHash")).isEqualTo(first.get("stateHash"));
        assertThat(second.get("repacks").asInt()).isZero();
    }

    @Test
    @Tag("slow")
    void aForcedLayoutWinsOverTheProfile() throws IOException {
        writeProfile("{ layout = 'split', hot = ['health'] }");

        JsonNode forced = KhoraInProcess.report(folder, SMALL + "--layout-profile ./p.toml --layout rows");

        assertThat(forced.at("/layouts/Vitals").asString()).isEqualTo("rows");
    }
}
