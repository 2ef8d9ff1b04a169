package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import unruly.OwnShadowHeuristic;
import unruly.ThrowingHeuristic;

class CompareIT {
    private static final List<String> FIGURES = List.of("missedShare", "meanQuality", "switchesPerMinute");

    @TempDir
    Path folder;

    @BeforeEach
    void writeAScenarioAndJars() throws IOException {
        Files.writeString(folder.resolve("low.toml"), """
                seconds = 4
                host_ms = 3
                noise = 0.2
                events = [{ at = 0, battery = "low" }]

                [[agents]]
                name = "render"
                strategies = [{ name = "low", quote_ms = 2, quality = 0.3 }, { name = "high", quote_ms = 7, quality = 1 }]
                """);
        Files.copy(Checkout.EXAMPLES.resolve("khora.competitive.jar"), folder.resolve("competitive.jar"));
        Files.copy(Checkout.BUNDLES.resolve("khora.jvm-sensor.jar"), folder.resolve("sensor.jar"));
        writeJar("broken.jar", "broken", ThrowingHeuristic.class, "not.there");
    }

    private void writeJar(String file, String name, Class<?> heuristic, String... moreImports) throws IOException {
        Manifest manifest = new Manifest();
        Attributes headers = manifest.getMainAttributes();
        headers.putValue("Manifest-Version", "1.0");
        headers.putValue("Bundle-ManifestVersion", "2");
        headers.putValue("Bundle-SymbolicName", name);
        headers.putValue(
                "Import-Package",
                String.join(
                        ",",
                        Stream.concat(Stream.of("khora.api.control", "khora.api.settings"), Stream.of(moreImports))
                                .toList()));
        headers.putValue("Service-Component", "heuristic.xml");
        String entry = heuristic.getName().replace('.', '/') + ".class";
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(folder.resolve(file)), manifest);
                InputStream bytes = heuristic.getResourceAsStream("/" + entry)) {
            jar.putNextEntry(new JarEntry(entry));
            bytes.transferTo(jar);
            jar.putNextEntry(new JarEntry("heuristic.xml"));
            jar.write("""
                    <scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.3.0" name="heuristic">
                      <implementation class="%s"/>
                      <service><provide interface="khora.api.control.Heuristic"/></service>
                    </scr:component>""".formatted(heuristic.getName()).getBytes(StandardCharsets.UTF_8));
        }
    }

    private CommandResult compare(String arguments) {
        return KhoraInProcess.run(folder, ("compare ./low.toml " + arguments).strip());
    }

    private static long rate(JsonNode report, String side) {
        return Math.round(report.get(side).get("framesPerSecond").asDouble());
    }

    @Test
    void itSaysWhatAJarMakesBetterAndWorseAndDrawsBothRuns() throws IOException {
        CommandResult result = compare("--with ./competitive.jar --plot ./both.svg");

        assertThat(result.out())
                .containsPattern("Better: .*frames per second")
                .containsPattern("Worse: .*work ms per second");
        assertThat(Files.readString(folder.resolve("both.svg"))).contains("Baseline. ", "Candidate. ");
    }

    @Test
    @Tag("slow")
    void eachSideHasTheFiguresThatSimulateGives() {
        String change = " --set agents.render.mode.manual=low --set dcc.rate_hz=10";
        JsonNode both = KhoraInProcess.report(
                folder, "compare ./low.toml --without khora.battery --without khora.thermal" + change);
        JsonNode baseline = KhoraInProcess.report(folder, "simulate ./low.toml");
        JsonNode candidate =
                KhoraInProcess.report(folder, "simulate ./low.toml --set plugins.khora.battery.enabled=false" + change);

        for (String figure : FIGURES) {
            assertThat(both.get("baseline").get(figure)).isNotNull().isEqualTo(baseline.get(figure));
            assertThat(both.get("candidate").get(figure)).isNotNull().isEqualTo(candidate.get(figure));
        }
        assertThat(List.of(rate(both, "baseline"), rate(both, "candidate"))).containsExactly(30L, 60L);
    }

    @Test
    @Tag("slow")
    void aJarInShadowChangesNoFrameDespiteTheNoise() {
        assertThat(compare("--with ./competitive.jar --set plugins.khora.competitive.shadow=true")
                        .out())
                .contains("No difference", "khora.competitive was in shadow");
    }

    @Test
    @Tag("slow")
    void aBundleThatDeclaresShadowItselfKeepsTheKey() throws IOException {
        writeJar("own.jar", "own", OwnShadowHeuristic.class);
        JsonNode report = KhoraInProcess.report(
                folder, "compare ./low.toml --without khora.battery --with ./own.jar --set plugins.own.shadow=true");

        assertThat(rate(report, "candidate")).isEqualTo(30);
    }

    @Test
    @Tag("slow")
    void pluginsAndConfigApplyToBothSides() throws IOException {
        Files.move(
                folder.resolve("competitive.jar"),
                Files.createDirectory(folder.resolve("mine")).resolve("c.jar"));
        Files.writeString(folder.resolve("my.toml"), "agents.render.mode.manual = 'low'");
        JsonNode report = KhoraInProcess.report(
                folder, "compare ./low.toml --plugins ./mine --config ./my.toml --without khora.trend");

        assertThat(report.get("candidate")).isEqualTo(report.get("baseline"));
        assertThat(rate(report, "baseline")).isEqualTo(60);
        assertThat(report.get("baseline").get("meanQuality").asDouble()).isEqualTo(0.3);
    }

    @Test
    @Tag("slow")
    void aJarReplacesTheStockBundleOfItsName() throws IOException {
        writeJar("battery.jar", "khora.battery", OwnShadowHeuristic.class);
        JsonNode report = KhoraInProcess.report(folder, "compare ./low.toml --with ./battery.jar");

        assertThat(List.of(rate(report, "baseline"), rate(report, "candidate"))).containsExactly(30L, 60L);
    }

    @Test
    @Tag("slow")
    void aCandidateThatThrowsGetsNoVerdict() throws IOException {
        writeJar("throws.jar", "throws", ThrowingHeuristic.class);
        CommandResult result = compare("--with ./throws.jar --report ./report.json");

        assertThat(result.out()).contains("A HEURISTIC FAILED").doesNotContain("No difference");
        assertThat(result.err())
                .contains("In the candidate, throws failed at", "throws was quarantined", "out of ideas");
        assertThat(JsonFiles.read(folder.resolve("report.json")).get("failures"))
                .hasSize(2);
    }

    @Test
    @Tag("slow")
    void anAlertThatOnlyTheCandidateHasIsShown() {
        assertThat(compare("--with ./competitive.jar --set plugins.khora.competitive.agent=rendre")
                        .out())
                .contains("Alert in the candidate", "\"rendre\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                   | There is no change to compare
            --without khora.batery                               | Did you mean khora.battery?
            --without khora.jvm-sensor                           | No bundle khora.jvm-sensor has a heuristic
            --set plugins.khora.batery.low_percent=5             | Did you mean khora.battery?
            --set plugins.khora.battery.shadow=maybe             | must be true or false
            --with ./absent.jar                                  | absent.jar does not exist
            --with ./low.toml                                    | low.toml is not a jar
            --set engine.fps=30                                  | the simulator reads only
            --with ./broken.jar                                  | broken.jar is refused
            --with ./sensor.jar                                  | sensor.jar offers no heuristic
            --with ./competitive.jar --without khora.competitive | Leave out --without
            --with ./competitive.jar --report ./competitive.jar  | is also the file of --with
            """)
    @Tag("slow")
    void aBadChangeIsRefused(String arguments, String message) {
        CommandResult result = compare(arguments);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(message);
        assertThat(result.out()).isEmpty();
    }
}
