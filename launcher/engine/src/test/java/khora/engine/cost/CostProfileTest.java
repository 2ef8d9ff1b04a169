package khora.engine.cost;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import khora.api.agent.Agent;
import khora.api.agent.AgentContext;
import khora.api.agent.AgentProfile;
import khora.api.agent.Budget;
import khora.api.agent.Strategy;
import khora.api.agent.Workload;
import khora.api.spi.Extension;
import khora.dcc.ControlCore;
import khora.dcc.link.RememberedCosts;
import khora.dcc.link.RememberedCosts.Measured;
import khora.engine.agent.AgentCandidate;
import khora.engine.settings.SettingsStore;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The profile and its file, with a DCC that is told what it has measured. */
class CostProfileTest {
    private static final Map<String, Measured> COSTS =
            Map.of("fine \"x\"", new Measured(2.5, 0.25), "grob", new Measured(1e-5f, 0));

    @TempDir
    Path folder;

    private final List<String> alerts = new ArrayList<>();
    private final List<ControlCore> cores = new ArrayList<>();

    private record Named(String name) implements Agent {
        @Override
        public AgentProfile profile() {
            return AgentProfile.named(name);
        }

        @Override
        public void join(AgentContext context) {}

        @Override
        public List<Strategy> quote(Workload workload) {
            return List.of(Strategy.of("only", 1, 1));
        }

        @Override
        public void apply(Budget budget) {}
    }

    @AfterEach
    void closeCores() {
        cores.forEach(ControlCore::close);
    }

    private Path file() {
        return folder.resolve("costs.toml");
    }

    /** Makes a run in which an agent joins, and returns what it was given to start from. */
    private @Nullable RememberedCosts run(Path file, String machine, String agent, Map<String, Measured> measured) {
        SettingsStore settings = new SettingsStore(null, List.of());
        ControlCore core = new ControlCore(
                settings.current().controlSettings(OptionalDouble.empty()),
                60,
                Duration.ofSeconds(1),
                _ -> {},
                (_, _) -> {});
        cores.add(core);
        CostProfile profile = new CostProfile(file, core, machine, null, null, notice -> alerts.add(notice.reason()));
        profile.beforeJoin(
                AgentCandidate.of(new Extension<>("game", 0, new Named(agent), settings.of("game")), () -> 0));
        RememberedCosts given = core.rememberedCosts().get(agent);
        if (!measured.isEmpty()) {
            core.remember(Map.of(agent, new RememberedCosts(measured, true)));
        }
        profile.save();
        return given;
    }

    private void measure(String agent) {
        var _ = run(file(), "here", agent, COSTS);
    }

    private RememberedCosts recall(String agent) {
        return requireNonNull(run(file(), "here", agent, Map.of()));
    }

    @Test
    void theNextRunOnTheSameMachineTrustsTheCosts() {
        measure("a");

        assertThat(recall("a").trusted()).isTrue();
        assertThat(recall("a").strategies())
                .containsEntry("fine \"x\"", new Measured(2.5, 0.25))
                .containsEntry("grob", new Measured(1e-5, 0));
        assertThat(alerts).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"machine", "khora", "game", "code"})
    void costsOfAnotherOriginStayAHintUntilTheyAreMeasured(String key) throws IOException {
        measure("a");
        Files.writeString(file(), Files.readString(file()).replace(key + " = \"", key + " = \"other "));

        assertThat(recall("a").trusted()).isFalse();
        assertThat(recall("a").trusted()).isFalse();
        measure("a");
        assertThat(recall("a").trusted()).isTrue();
    }

    @Test
    void anAgentThatDoesNotRunKeepsItsCosts() {
        measure("a");
        measure("b");

        assertThat(recall("a").strategies()).hasSize(2);
    }

    @Test
    void theAgentsThatWereMeasuredLongestAgoGiveWay() throws IOException {
        Origin origin = new Origin("", "", "", "");
        CostProfileFile.write(
                file(),
                IntStream.range(0, CostProfileFile.MAX_AGENTS)
                        .mapToObj(i -> new CostProfileFile.Entry("old" + i, origin, Map.of()))
                        .toList());
        measure("new");

        assertThat(CostProfileFile.read(file()))
                .extracting(CostProfileFile.Entry::agent)
                .hasSize(CostProfileFile.MAX_AGENTS)
                .startsWith("new", "old0")
                .endsWith("old254");
    }

    @Test
    void whatWouldMakeTheFileUnreadableIsLeftOut() {
        measure("a");
        var _ = run(file(), "here", "b", Map.of("wild", new Measured(1e30, 0), "tame", new Measured(1, 0)));
        var _ = run(file(), "here", "c", Map.of("x".repeat(1 << 20), new Measured(1, 0)));

        assertThat(recall("b").strategies()).containsOnlyKeys("tame");
        assertThat(alerts).isEmpty();
    }

    static Stream<Arguments> damage() {
        return Stream.of(
                damage("is empty", _ -> ""),
                damage("line 1", text -> text.substring(0, 7)),
                damage("line 1", text -> "\0".repeat(text.length())),
                damage("line", text -> text.substring(0, text.length() - 9)),
                damage("limit of 1 MiB", text -> text + "#".repeat(1 << 20)),
                damage("too deep", text -> text + "x = " + "[".repeat(20_000)),
                damage("lacks the key code", text -> text.replace("code =", "coda =")),
                damage("ms_per_quoted_ms", text -> text.replace("2.5", "nan")),
                damage("ms_per_quoted_ms", text -> text.replace("2.5", "-1")),
                damage("ms_per_quoted_ms", text -> text.replace("2.5", "1e300")),
                damage("switch_ms", text -> text.replace("0.25", "inf")));
    }

    private static Arguments damage(String cause, UnaryOperator<String> change) {
        return Arguments.of(cause, change);
    }

    @ParameterizedTest(name = "{index}: {0}")
    @MethodSource("damage")
    void aDamagedProfileIsPassedOverWithOneAlertAndWrittenAnew(String cause, UnaryOperator<String> change)
            throws IOException {
        measure("a");
        Files.writeString(file(), change.apply(Files.readString(file())));

        assertThat(run(file(), "here", "a", COSTS)).isNull();
        assertThat(recall("a").trusted()).isTrue();
        assertThat(alerts).singleElement().asString().contains("costs.toml", "passed over", cause);
    }

    @ParameterizedTest
    @CsvSource({
        "KHORASAV and so on, not a cost profile",
        "engine.fps = 30, not a cost profile",
        "'# khora_costs = 1', not a cost profile",
        "khora_layouts = 1, not a cost profile",
        "khora_costs = 2, newer Khora"
    })
    void anotherKindOfFileIsLeftAsItIsWithOneAlert(String content, String cause) throws IOException {
        Files.writeString(file(), content);
        measure("a");

        assertThat(file()).hasContent(content);
        assertThat(alerts).singleElement().asString().contains("costs.toml", cause);
    }

    @Test
    void aMissingFolderIsMade() {
        var _ = run(folder.resolve("a/b/costs.toml"), "here", "a", COSTS);

        assertThat(CostProfileFile.read(folder.resolve("a/b/costs.toml"))).hasSize(1);
    }

    @Test
    void aFileThatCannotBeWrittenIsOneAlert() throws IOException {
        var _ = run(Files.createFile(folder.resolve("plain")).resolve("costs.toml"), "here", "a", COSTS);

        assertThat(alerts).singleElement().asString().contains("was not written", "plain is a file");
    }
}
