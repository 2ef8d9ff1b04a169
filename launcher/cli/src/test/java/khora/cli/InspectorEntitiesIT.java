package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import inspected.InspectedGame;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import tools.jackson.databind.JsonNode;

/** The page finds, shows and edits entities, and moves the game in time. */
@Tag("slow")
class InspectorEntitiesIT {
    @TempDir
    static Path folder;

    @AutoClose
    private static InspectedRun run;

    @AutoClose
    private static InspectorPage page;

    @BeforeAll
    static void start() throws Exception {
        InspectedRun.writeGame(folder);
        run = InspectedRun.start(folder, InspectedRun.GAME + " --entities 120");
        page = InspectorPage.start();
    }

    @BeforeEach
    void openThePage() throws Exception {
        page.open(run);
    }

    private static void search(String name, String with, String without) {
        Map.of("search-name", name, "search-with", with, "search-without", without)
                .forEach((id, text) -> {
                    page.byId(id).clear();
                    page.byId(id).sendKeys(text);
                });
        page.byId("search-name").sendKeys(Keys.ENTER);
    }

    private static void openFirstIn(String table) {
        page.click(page.byId(table).findElement(By.cssSelector("button.entity")));
    }

    private static void openByName(String name) throws Exception {
        search(name, "", "");
        page.awaitText("found", "1 to 1,");
        openFirstIn("entities");
        page.awaitText("entity-title", "Entity", name);
    }

    @Test
    void valuesAreShownAsTextAndLeadToParentsChildrenAndRelations() throws Exception {
        openByName("sword");
        page.awaitText("values", "Label text " + InspectedGame.MARKUP, "owner entity ");
        page.awaitText("entities", InspectedGame.MARKUP);
        page.awaitText("relatives", "parent");
        page.assertIntact();

        openFirstIn("relatives");
        page.awaitText("entity-title", "hero");
        page.awaitText("values", "Position x 1.5 y 2");
        page.awaitText("relatives", "child", "Follows from", "distance 2.5");
        page.photograph("inspector-entity");
        openFirstIn("relatives");
        page.awaitText("entity-title", "sword");
        page.click(page.control("Open entity"));
        page.awaitText("entity-title", "hero");
    }

    @Test
    void aSearchGoesByComponentsOrIdAndHasPages() throws Exception {
        search("", "Crowd", "");
        page.awaitValue("document.querySelector('#entities tbody').innerText.includes('hero')", "false");
        page.awaitText("found", "1 to 50");
        String firstPage = page.text("entities");
        page.click(page.byId("next"));
        page.awaitText("found", "51 to 100");
        assertThat(page.text("entities")).isNotEqualTo(firstPage);
        page.press(Keys.ENTER);
        page.awaitText("found", "101 to 120, which is the last");
        page.click(page.byId("previous"));
        page.awaitText("found", "51 to 100");

        search("", "Position", "Label");
        page.awaitText("found", "1 to 2,");
        assertThat(page.text("entities")).contains("hero", "dog");
        search(run.idOf("dog"), "", "");
        page.awaitText("entity-title", "dog");
        search("", "Nonsense", "");
        page.awaitText("found", "There is no component Nonsense.");
    }

    @Test
    void anEditIsCheckedAndThenApplied() throws Exception {
        openByName("dog");
        page.click(page.control("Edit Health.points"));
        page.press("-1", Keys.ENTER);
        page.awaitText("edit-trouble", "points cannot be negative");
        page.press(Keys.ESCAPE);
        page.awaitText("values", "points 3");

        page.press(Keys.ENTER, "42", Keys.ENTER);
        page.awaitText("values", "points 42");
        assertThat(page.focused().getAccessibleName()).isEqualTo("Edit Health.points, now 42");
        assertThat(run.get("/entity?id=" + run.idOf("dog"))
                        .at("/components/Health/points")
                        .asInt())
                .isEqualTo(42);
    }

    @Test
    void singletonsAreShownAsSuchAndCanBeEdited() throws Exception {
        page.awaitText("components", "Tally fields singleton");
        page.awaitText("values", "Tally steps", "collecting false");
        page.click(page.control("Edit Faults.collecting"));
        page.press("true", Keys.ENTER);
        page.awaitText("values", "collecting true");
    }

    private static void awaitStep(long step) throws Exception {
        page.awaitValue("document.getElementById('slider').value", String.valueOf(step));
        page.awaitText("position", String.format(Locale.ROOT, "step %,d", step));
        page.awaitText("values", "steps " + step + " ");
    }

    @Test
    void theGameIsPausedSteppedAndTakenBackWithTheSliderAndNeverLooksHung() throws Exception {
        run.awaitState(
                state -> state.get("lastKept").asLong() > state.get("firstKept").asLong() + 10);
        page.byId("pause").click();
        JsonNode paused = run.awaitState(state -> state.get("sinceFrameMs").asInt() > 2500);
        assertThat(page.text("health")).isEqualTo("Paused");
        long step = paused.get("step").asLong();
        awaitStep(step);
        page.byId("step").click();
        awaitStep(step + 1);
        page.byId("rewind").click();
        awaitStep(step);
        page.byId("slider").sendKeys(Keys.ARROW_LEFT, Keys.ARROW_LEFT, Keys.ARROW_LEFT);
        awaitStep(step - 3);
        page.press(Keys.HOME);
        awaitStep(run.get("/state").get("firstKept").asLong());
        page.press(Keys.END);
        awaitStep(step + 1);
        page.byId("pause").click();
        run.awaitState(state -> state.get("step").asLong() > step + 5);
    }
}
