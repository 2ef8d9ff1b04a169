package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import inspected.InspectedGame;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The page finds slow frames, and shows a game that fails, hangs or has ended for what it is. */
@Tag("slow")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class InspectorFramesIT {
    @TempDir
    static Path folder;

    @AutoClose
    private static InspectedRun run;

    @AutoClose
    private static InspectorPage page;

    @BeforeAll
    static void start() throws Exception {
        InspectedRun.writeGame(folder);
        run = InspectedRun.start(folder, InspectedRun.GAME + " --set engine.watchdog_seconds=1 --report report.json");
        page = InspectorPage.start();
    }

    @BeforeEach
    void openThePage() throws Exception {
        page.open(run);
    }

    /** Returns the number of a frame whose system "stall" has collected garbage and waited. */
    private static long stall(int millis) throws Exception {
        long before = run.get("/state").get("nextFrame").asLong();
        run.post("/time?action=pause");
        run.post("/singletons?field=Faults.collecting&value=true");
        run.post("/singletons?field=Faults.stallMillis&value=" + millis);
        run.post("/time?action=step&steps=100");
        return run.get("/state?frame=" + before)
                .get("frames")
                .valueStream()
                .max(Comparator.comparingDouble(frame -> frame.get("workMs").asDouble()))
                .orElseThrow()
                .get("frame")
                .asLong();
    }

    @Test
    @Order(1)
    void aSpikeOpensToItsSystemsByClickAndByKeyboard() throws Exception {
        long spike = stall(900);
        JsonNode frame = run.get("/frame?number=" + spike);
        assertThat(frame.at("/systems/0/name").asString()).isEqualTo("stall");
        assertThat(frame.at("/systems/0/bundle").asString()).isEqualTo("game");
        assertThat(frame.get("collections").asInt()).isPositive();
        assertThat(frame.get("engine").findValuesAsString("name")).contains("(flows)", "(fences)", "(presenting)");

        long last = run.get("/state").get("nextFrame").asLong() - 1;
        page.awaitValue("frameView.frames.at(-1).frame", String.valueOf(last));
        WebElement chart = page.byId("chart");
        int width = chart.getRect().getWidth();
        // The plot has margins of 64 and 36 pixels, and the driver counts from the middle. The click misses a little.
        int x = (int) (64 + (width - 100) * (1 - (double) (last - spike) / 600)) - width / 2 + 4;
        new Actions(page.browser()).moveToElement(chart, x, 0).click().perform();
        page.awaitText("frame-title", "Frame " + spike + ":");
        page.awaitText("frame-marks", "stall of game took", "garbage collection");
        assertThat(page.text("costs"))
                .containsPattern("frame game [\\d.]+ stall ")
                .contains("khora.render", "(engine)");
        page.photograph("inspector-spike");

        page.press(Keys.ARROW_RIGHT);
        page.awaitText("frame-title", "Frame " + (spike + 1) + ":");
        page.press(Keys.PAGE_UP);
        page.awaitText("frame-title", "Frame " + spike + ":");
        page.click(page.byId("follow"));
        page.awaitText("frame-title", "Frame " + last + ":");
        page.click(page.byId("worst").findElement(By.xpath("button[substring-after(., ' at ')='" + spike + "']")));
        page.awaitText("frame-title", "Frame " + spike + ":");
        run.post("/time?action=resume");
    }

    @Test
    @Order(2)
    void framesOfEveryLengthHaveTheirOwnHeightAndTheirTimeWrittenAbove() {
        String drawn = page.evaluate("""
                (() => {
                  const canvas = document.getElementById('chart');
                  const slow = {100: 56, 300: 400, 500: 20000};
                  const frames = Array.from({length: 600}, (_, frame) => ({frame, workMs: slow[frame] ?? 5, targetMs: 16.7, multiplier: 0}));
                  const context = canvas.getContext('2d');
                  const labels = [];
                  context.fillText = text => labels.push(text);
                  drawChart(canvas, frames, null);
                  delete context.fillText;
                  const tops = Object.keys(slow).map(frame => {
                    const x = 64 + (canvas.width - 100) * (1 - (599 - frame) / 600) - 1;
                    const pixels = context.getImageData(x, 0, 1, canvas.height).data;
                    return pixels.findIndex((red, at) => at % 4 === 0 && red > 200) / 4;
                  });
                  return JSON.stringify({labels, tops});
                })()""");
        JsonNode chart = JsonMapper.shared().readTree(drawn);
        assertThat(chart.get("labels").valueStream().map(JsonNode::asString)).contains("56.0 ms", "400 ms", "20.0 s");
        assertThat(chart.at("/tops/2").asInt()).isPositive();
        assertThat(chart.at("/tops/1").asInt())
                .isGreaterThan(chart.at("/tops/2").asInt() + 15);
        assertThat(chart.at("/tops/0").asInt())
                .isGreaterThan(chart.at("/tops/1").asInt() + 15);
    }

    @Test
    @Order(3)
    void aSystemThatThrowsIsShownWithItsCountAndItsError() throws Exception {
        assertThat(page.byId("failing").isDisplayed()).isFalse();
        run.post("/singletons?field=Faults.throwing&value=true");
        page.awaitText("health", "Failing");
        run.awaitState(state -> state.at("/failures/0/count").asInt(0) > 1);
        run.post("/singletons?field=Faults.throwing&value=false");
        int count = run.get("/state").at("/failures/0/count").asInt();
        page.awaitText("failures", "fragile game " + count, "IllegalStateException", "it broke", InspectedGame.MARKUP);
        page.assertIntact();
    }

    private static void assertStale() throws Exception {
        page.awaitText("health", "No frame for");
        assertThat(page.text("health")).matches("No frame for \\d+ s");
        assertThat(page.byId("pause").isEnabled()).isFalse();
        assertThat(page.control("Pin render to dots").isEnabled()).isFalse();
        assertThat(Double.parseDouble(page.byId("summary").getCssValue("opacity")))
                .isLessThan(0.6);
    }

    private static void awaitLive() throws Exception {
        page.awaitValue("document.getElementById('pause').matches(':disabled')", "false");
    }

    @Test
    @Order(4)
    void aHungGameIsStaleAndItsStackTraceFolds() throws Exception {
        Path hang = Files.createFile(folder.resolve(InspectedGame.HANG_FILE));
        assertStale();
        HttpResponse<String> edit = run.ask("POST /singletons?field=Tally.steps&value=-1000000");
        assertThat(edit.statusCode()).isEqualTo(503);

        page.awaitText("events", "has been running for over");
        assertThat(page.text("events")).doesNotContain("InspectedGame.stall");
        page.click(page.byId("events").findElement(By.xpath(".//summary[contains(., 'has been running')]")));
        page.awaitText("events", "InspectedGame.stall");
        page.assertIntact();
        page.photograph("inspector-hung");

        Files.delete(hang);
        awaitLive();
        assertThat(run.get("/singletons").at("/components/Tally/steps").asLong())
                .as("the edit that got status 503 is not made later")
                .isPositive();
    }

    private static void signal(String name) throws Exception {
        assertThat(new ProcessBuilder(
                                "bash",
                                "-c",
                                "kill -" + name + " " + run.khora().pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    @Test
    @Order(5)
    void aSuspendedGameIsStale() throws Exception {
        signal("STOP");
        assertStale();
        signal("CONT");
        awaitLive();
    }

    @Test
    @Order(6)
    void aPinThatTheDeathSpiralOverridesSaysSo() throws Exception {
        page.click(page.control("Pin sleepy to asleep"));
        page.awaitText(
                "agents", "manual, overridden khora.death-spiral forced the cheapest strategies, since frame after");
    }

    @Test
    @Order(7)
    void aGameThatHasEndedIsStaleAndItsReportNamesTheWorstFrames() throws Exception {
        run.khora().stop();
        assertStale();
        page.awaitText("trouble", "does not answer");
        JsonNode worst = JsonFiles.read(folder.resolve("report.json")).get("worstFrames");
        assertThat(worst).hasSize(10);
        assertThat(worst.valueStream().map(frame -> frame.get("causes").toString()))
                .anyMatch(causes -> causes.contains("stall of game took") && causes.contains("garbage collection"));
    }
}
