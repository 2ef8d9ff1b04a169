package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import inspected.InspectedGame;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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

/** A tuner steers the swarm's agents and bundles from the page, and learns why the engine does what it does. */
@Tag("slow")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class InspectorSteeringIT {
    private static final String AT_LEAST = "document.querySelector('[aria-label=\"At least, for render\"]').value";

    @TempDir
    static Path folder;

    @AutoClose
    private static InspectedRun run;

    @AutoClose
    private static InspectorPage page;

    @BeforeAll
    static void start() throws Exception {
        Files.writeString(
                Files.createDirectories(folder.resolve("sys/class/thermal/thermal_zone0"))
                        .resolve("type"),
                "x86_pkg_temp");
        Files.writeString(folder.resolve("sys/class/thermal/thermal_zone0/temp"), "43500");
        Files.copy(
                Checkout.EXAMPLES.resolve("khora.frost.jar"),
                Files.createDirectory(folder.resolve("khora-plugins")).resolve("frost.jar"));
        run = InspectedRun.start(
                folder,
                "run --headless --simd off --entities 2000 --workers 2 --sensor-root . --report report.json"
                        + " --set plugins.khora.death-spiral.enabled=false --set agents.render.mode.manual=blocks");
        page = InspectorPage.start();
    }

    @BeforeEach
    void openThePage() throws Exception {
        page.open(run);
    }

    private static void awaitMode(String agent, String mode) throws Exception {
        page.awaitValue(
                "document.querySelector('[aria-label=\"Free " + agent
                        + "\"]').closest('tr').cells[3].firstChild.textContent",
                mode);
    }

    /** Returns the modes that render has been given so far. */
    private static List<String> modesOfRender() throws Exception {
        return run.khora().events().stream()
                .filter(event -> event.get("subject").asString().equals("agents.render.mode"))
                .map(event -> event.get("to").asString())
                .toList();
    }

    @Test
    @Order(1)
    void anAgentIsPinnedBoundAndFreedWhileTheChartsAreHeld() throws Exception {
        page.awaitText("systems", "(flows)", "render");
        page.byId("hold").click();
        String heldEvents = page.text("events");
        page.click(page.control("Pin render to dots"));
        page.awaitText("agents", "render khora.render dots");
        page.awaitValue(AT_LEAST, "dots");
        page.click(page.control("At most, for render").findElement(By.cssSelector("[value=blocks]")));
        awaitMode("render", "bounded");
        page.click(page.control("Free render"));
        awaitMode("render", "learning");
        assertThat(page.focused().getAccessibleName()).isEqualTo("Free render");
        assertThat(page.text("events")).isEqualTo(heldEvents);
    }

    @Test
    @Order(2)
    void aDecisionOpensToItsCostsItsLimitAndWhatWasRefused() throws Exception {
        // The oldest such decision is the pin. A busy machine may have made the DCC repeat it for other reasons.
        page.click(page.byId("events")
                .findElement(By.xpath(".//tr[contains(., 'render: blocks → dots')][last()]//summary")));
        page.awaitText("events", "The agent measured", "Budget", "Limit an agent's mode", "Refused sprites for render");
        page.assertIntact();
    }

    @Test
    @Order(3)
    void aBoundThatIsRefusedDoesNotStayInItsMenu() throws Exception {
        // The menu offers only what the game accepts, so one entry is made to name a strategy that is gone.
        page.evaluate("document.querySelector('[aria-label=\"At least, for render\"] [value=blocks]').value = 'gone'");
        page.click(page.control("At least, for render").findElement(By.cssSelector("[value=gone]")));
        page.awaitText("trouble", "gone");
        page.awaitValue(AT_LEAST, "dots");
    }

    @Test
    @Order(4)
    void arrowKeysInAMenuApplyOnlyWhatIsConfirmed() throws Exception {
        int before = modesOfRender().size();
        page.evaluate(
                "(sent = [], plainFetch = fetch, fetch = (...request) => (sent.push(request[0]), plainFetch(...request)), 0)");
        page.control("At least, for render").sendKeys(Keys.ARROW_DOWN);
        page.press(Keys.ESCAPE);
        page.awaitValue(AT_LEAST, "dots");
        page.press(Keys.ARROW_DOWN, Keys.ARROW_DOWN, Keys.ENTER);
        awaitMode("render", "bounded");
        assertThat(run.khora()
                        .awaitEvent("settings.changed", "agents.render.mode", before + 1)
                        .get("to")
                        .asString())
                .contains("sprites")
                .doesNotContain("blocks");
        assertThat(page.evaluate("sent.filter(address => address.startsWith('/agent?')).length"))
                .isEqualTo("1");
    }

    @Test
    @Order(5)
    void everyControlHasANameAndNoneIsFocusedUnderTheHeader() throws Exception {
        page.awaitText("found", "1 to 50");
        page.resize(800, 500);
        page.evaluate("[...document.querySelectorAll('#bundles button')].findLast(each => !each.hidden).focus()");
        for (int press = 0; press < 16; press++) {
            new Actions(page.browser())
                    .keyDown(Keys.SHIFT)
                    .sendKeys(Keys.TAB)
                    .keyUp(Keys.SHIFT)
                    .perform();
            assertThat(Double.parseDouble(page.evaluate("document.activeElement.getBoundingClientRect().top"
                            + " - document.querySelector('header').getBoundingClientRect().bottom")))
                    .isNotNegative();
        }
        assertThat(page.browser()
                        .findElements(By.cssSelector("header :is(button, input), #search *, #agents select, canvas")))
                .extracting(WebElement::getAccessibleName)
                .doesNotContain("")
                .doesNotHaveDuplicates();
    }

    @Test
    @Order(6)
    void sensorsAreReadAndACaptureIsStartedAndStopped() throws Exception {
        page.awaitText("sensors", "celsius 43.5");
        page.byId("capture").click();
        page.awaitText("capture", "Stop the capture");
        long frame = run.get("/state").get("nextFrame").asLong();
        run.awaitState(state -> state.get("nextFrame").asLong() > frame + 10);
        page.byId("capture").click();
        page.awaitText("recorded", "The capture is in ");
        assertThat(Path.of(page.text("recorded").replace("The capture is in ", "")))
                .isNotEmptyFile();
    }

    @Test
    @Order(7)
    void aStoppedBundleSaysWhyAndItsComponentsAreDormant() throws Exception {
        run.awaitState(
                state -> state.get("components").findValuesAsString("name").contains("Nova"));
        run.post("/time?action=pause");
        page.click(page.control("Stop khora.frost"));
        page.awaitText("bundles", "khora.frost frost.jar " + Checkout.VERSION + " disabled it is turned off");
        page.awaitText("components", "Nova dormant");
        page.awaitText("values", "Nova, dormant radius");
        assertThat(page.evaluate("document.querySelector('[aria-label^=\"Edit Nova\"]')"))
                .isEqualTo("null");
        page.click(page.control("Start khora.frost"));
        page.awaitText("bundles", "khora.frost frost.jar " + Checkout.VERSION + " active");
        run.post("/time?action=resume");
        run.awaitState(state -> !state.get("frames").findValues("swaps").isEmpty());
    }

    @Test
    @Order(8)
    void filesOfBundlesAreNamedAsTextAndShadowedAdviceIsMarked() throws Exception {
        Path plugins = folder.resolve("khora-plugins");
        Files.writeString(folder.resolve("khora.toml"), "plugins.'khora.half-rate'.shadow = true");
        Files.copy(Checkout.EXAMPLES.resolve("khora.half-rate.jar"), plugins.resolve("half.jar"));
        Files.copy(plugins.resolve("half.jar"), plugins.resolve("half-" + "again".repeat(30) + ".jar"));
        Files.writeString(plugins.resolve(InspectedGame.MARKUP + ".jar"), "junk");
        page.awaitText(
                "bundles",
                "khora.half-rate half.jar",
                "khora.half-rate half-again",
                InspectedGame.MARKUP,
                "it is not a jar");
        page.awaitText("heuristics", "khora.half-rate, in shadow frames 2× as long");
        page.awaitText("events", InspectedGame.MARKUP, "advice.shadowed");
        page.assertIntact();
        page.resize(1280, 900);
        page.assertIntact();
    }

    @Test
    @Order(9)
    void eachSegmentOfTheReportNamesTheValueThatBeganIt() throws Exception {
        assertThat(run.khora().stop().status()).isZero();
        assertThat(JsonFiles.read(folder.resolve("report.json")).get("segments").findValuesAsString("cause"))
                .containsSubsequence(modesOfRender().stream()
                        .map(mode -> "settings.changed agents.render.mode to " + mode)
                        .toList());
        assertThat(modesOfRender().subList(0, 3)).doesNotHaveDuplicates();
    }
}
