package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The routes for entities and time, as a script uses them. */
@Tag("slow")
class InspectorRoutesIT {
    private static final int CROWD = 100_000;

    @TempDir
    static Path folder;

    @AutoClose
    private static InspectedRun run;

    @BeforeAll
    static void start() throws Exception {
        InspectedRun.writeGame(folder);
        run = InspectedRun.start(folder, InspectedRun.GAME + " --entities " + CROWD);
    }

    @Test
    void pagingThroughALargeWorldFindsEachEntityOnce() throws Exception {
        List<String> ids = new ArrayList<>();
        for (int from = 0; from >= 0; ) {
            JsonNode page = run.get("/entities?with=Crowd&limit=10000&from=" + from);
            assertThat(page.get("entities").size()).isLessThanOrEqualTo(10_000);
            page.get("entities").forEach(entity -> ids.add(entity.get("id").stringValue()));
            from = page.path("next").asInt(-1);
        }
        assertThat(ids.size()).isEqualTo(CROWD);
        assertThat(new HashSet<>(ids).size()).isEqualTo(CROWD);
        assertThat(run.get("/entity?id=" + ids.getLast())
                        .at("/components/Crowd/number")
                        .asInt())
                .isEqualTo(CROWD - 1);
        assertThat(run.get("/entities?with=Position,Health&without=Crowd").findValuesAsString("name"))
                .containsExactlyInAnyOrder("hero", "dog");
        assertThat(run.get("/entities").get("entities")).hasSize(100);
    }

    @Test
    void anIdIsANumberOrTheFormThatMessagesUse() throws Exception {
        JsonNode sword = run.get("/entity?id=" + run.idOf("SWORD"));
        String owner = sword.at("/components/Label/owner").asString().replace("entity ", "");
        assertThat(owner).matches("\\d+v\\d+");
        assertThat(run.get("/entity?id=" + owner).get("id")).isEqualTo(sword.get("parent"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET /frame                                      | 400 | number is missing
            GET /frame?number=99999999                      | 404 | not among the latest 600
            GET /entities?with=Nonsense                     | 400 | no component Nonsense
            GET /entities?whithout=Health                   | 400 | no parameter whithout
            POST /time?action=rewind&step=9                 | 400 | takes action, steps
            GET /entities?limit=0                           | 400 | from 1 to 10000
            GET /entities?from=9999999999                   | 400 | from is too large
            GET /entity?id=hero                             | 400 | 12v1
            GET /entity?id=99999999999v1                    | 400 | 12v1
            GET /entity?id=999999v7                         | 404 | 999999v7
            GET /entity?id=-1                               | 400 | 12v1
            POST /entity?id=999999v7&field=Position.x&value=1 | 400 | not alive
            POST /entity?id=HERO&field=Position.z&value=1   | 400 | no field z
            POST /entity?id=HERO&field=Position.x&value=far | 400 | takes a number
            POST /entity?id=HERO&field=Position.x           | 400 | value is missing
            POST /entity?id=HERO&field=Health.points&value=-1 | 400 | cannot be negative
            POST /singletons?field=Position.x&value=1       | 400 | no singleton
            POST /time?action=fly                           | 400 | pause, resume, step, rewind or goto
            POST /time?action=step&steps=0                  | 400 | 1 to 3600
            POST /time?action=goto                          | 400 | step is missing
            GET /time?action=pause                          | 404 | POST /entity
            """)
    void aMistakeGetsASentence(String request, int status, String words) throws Exception {
        HttpResponse<String> response = run.ask(request.replace("HERO", run.idOf("hero")));
        assertThat(response.body()).contains(words);
        assertThat(response.statusCode()).isEqualTo(status);
    }

    private static JsonNode tallyAt(long step) throws Exception {
        assertThat(run.get("/state").get("step").asLong()).isEqualTo(step);
        JsonNode tally = run.get("/singletons").at("/components/Tally");
        assertThat(tally.get("steps").asLong()).isEqualTo(step);
        return tally;
    }

    @Test
    void aRewindAndTheSameStepsLeadBackToTheSameValues() throws Exception {
        run.post("/time?action=pause");
        long start = run.get("/state").get("step").asLong();
        run.post("/time?action=step&steps=30");
        JsonNode later = tallyAt(start + 30);
        run.post("/time?action=rewind&steps=20");
        assertThat(tallyAt(start + 10)).isNotEqualTo(later);
        run.post("/time?action=step&steps=20");
        assertThat(tallyAt(start + 30)).isEqualTo(later);
        run.post("/time?action=goto&step=" + (start + 5));
        tallyAt(start + 5);
        assertThat(run.get("/state").get("lastKept").asLong()).isEqualTo(start + 30);
        run.post("/time?action=resume");
        run.awaitState(
                state -> !state.get("paused").asBoolean() && state.get("step").asLong() > start + 30);
    }

    @Test
    void anEditDuringARecordingReplaysToTheSameHash(@TempDir Path own) throws Exception {
        InspectedRun.writeGame(own);
        try (InspectedRun recorded =
                InspectedRun.start(own, InspectedRun.GAME + " --record run.trace --report recorded.json")) {
            recorded.post("/entity?id=" + recorded.idOf("hero") + "&field=Health.points&value=777");
            long step = recorded.get("/state").get("step").asLong();
            recorded.awaitState(state -> state.get("step").asLong() > step + 5);
            assertThat(recorded.khora().stop().status()).isZero();
        }
        assertThat(Files.readString(own.resolve("run.trace"))).contains("Health.points");
        assertThat(KhoraProcess.report(own, InspectedRun.GAME + " --replay run.trace")
                        .get("stateHash"))
                .isEqualTo(JsonFiles.read(own.resolve("recorded.json")).get("stateHash"));
    }
}
