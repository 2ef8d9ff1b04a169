package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** The inspector's page in headless Chromium, which is 800 pixels wide unless a test says otherwise. */
record InspectorPage(ChromeDriver browser) implements AutoCloseable {
    static InspectorPage start() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(Prerequisites.program("chromium").toFile())
                .addArguments(
                        "--headless=new", "--no-sandbox", "--disable-dev-shm-usage", "--disable-background-networking");
        ChromeDriver browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(
                                Prerequisites.program("chromedriver").toFile())
                        .build(),
                options);
        browser.manage().timeouts().implicitlyWait(Duration.ofSeconds(30));
        return new InspectorPage(browser);
    }

    void open(InspectedRun run) throws InterruptedException {
        resize(800, 900);
        browser.get(run.address().toString());
        awaitText("summary", "fps");
    }

    void resize(int width, int height) {
        browser.manage().window().setSize(new Dimension(width, height));
    }

    WebElement byId(String id) {
        return browser.findElement(By.id(id));
    }

    /** Finds a control by the beginning of the name that a screen reader gives it. */
    WebElement control(String name) {
        return browser.findElement(By.cssSelector("[aria-label^='" + name + "']"));
    }

    /** Scrolls to an element first, since the driver would leave it under the header. */
    void click(WebElement element) {
        browser.executeScript("arguments[0].scrollIntoView({block: 'center'})", element);
        element.click();
    }

    /** Presses keys wherever the focus is. */
    void press(CharSequence... keys) {
        new Actions(browser).sendKeys(keys).perform();
    }

    WebElement focused() {
        return browser.switchTo().activeElement();
    }

    /** Returns the value of an expression of JavaScript, as text. */
    String evaluate(String expression) {
        return String.valueOf(browser.executeScript("return " + expression));
    }

    /** Returns what can be read in an element, with single spaces between its words. */
    String text(String id) {
        return evaluate("document.getElementById('" + id + "').innerText").replaceAll("\\s+", " ");
    }

    void awaitText(String id, String... parts) throws InterruptedException {
        assertThat(await(() -> text(id), text -> Stream.of(parts).allMatch(text::contains)))
                .contains(parts);
    }

    void awaitValue(String expression, String expected) throws InterruptedException {
        assertThat(await(() -> evaluate(expression), expected::equals))
                .as(expression)
                .isEqualTo(expected);
    }

    /** Returns the first value that meets a condition, or the last one that it has seen. */
    private static String await(Supplier<String> looking, Predicate<String> condition) throws InterruptedException {
        String seen = looking.get();
        for (int look = 0; look < 300 && !condition.test(seen); look++) {
            Thread.sleep(100);
            seen = looking.get();
        }
        return seen;
    }

    /** Checks that nothing sticks out sideways, and that no text has become markup. */
    void assertIntact() {
        assertThat(evaluate("""
                [...document.querySelectorAll('html, header, section, .scroll, td')]
                    .filter(each => each.scrollWidth > each.clientWidth + 1).map(each => each.outerHTML.slice(0, 300))""")).isEqualTo("[]");
        assertThat(evaluate("document.querySelectorAll('img, b').length")).isEqualTo("0");
        assertThat(browser.getTitle()).isEqualTo("Khora inspector");
    }

    /** Leaves a picture in the build folder, for people to look at. */
    void photograph(String name) throws IOException {
        Files.write(Path.of("target", name + ".png"), browser.getScreenshotAs(OutputType.BYTES));
    }

    @Override
    public void close() {
        browser.quit();
    }
}
