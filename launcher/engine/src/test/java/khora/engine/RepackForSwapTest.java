package khora.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import khora.api.agent.Agent;
import khora.api.layout.Layout;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import sample.Probe;
import sample.Total;

/** What a swap would have to copy at once is repacked beforehand. */
@Tag("slow")
class RepackForSwapTest extends EngineFixture {
    private static final int PAGES = 8;
    private static final int ENTITIES = PAGES << 14;
    private static final String LITERAL = "Total.class";

    private void startInRows() {
        startIn(Layout.ROWS);
    }

    private void startIn(Layout layout) {
        // At this rate no frame has time to spare.
        engine = builder().layout(layout).fps(1000).start();
        engine.world().spawn(engine.world().template(new Total(1)), ENTITIES, _ -> {});
        engine.step();
    }

    private static Jar takingArrays(String lane, String argument) {
        return Jar.agent("sum", lane, "Class<?> type = Total.class;", """
                        c.schedule().system("sum").reads(Total.class).arrays(%s).run((frame, block) ->
                                Probe.SEEN.put("summed", block.read(TotalColumn.TYPE).valueArray().length));""".formatted(argument))
                .importing("sample");
    }

    private static Jar owning(String version, String annotation, String fields, String values) {
        return Jar.agent("own", "own", "%s public record Cold(%s) {}".formatted(annotation, fields), """
                        c.schedule().post(world -> {
                            if (world.entityCount() == 1) {
                                world.spawn(world.template(new Cold(%s)), %d, block -> {});
                            }
                        });
                        c.schedule().system("read").reads(Cold.class).run((frame, block) ->
                                Probe.SEEN.put("cold", block.read(ColdColumn.TYPE).get(block.start()).toString()));""".formatted(
                                values, ENTITIES))
                .importing("sample")
                .version(version);
    }

    private List<String> repacks() {
        return events("layout.changed").stream()
                .map(event ->
                        event.get("to").asString() + ": " + event.get("reason").asString())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {LITERAL, "type"})
    void aComponentWhoseArraysAnAgentDeclaresIsRepackedBeforeItJoins(String argument) throws IOException {
        startInRows();
        drop("sum.jar", takingArrays("sum", argument));

        playUntil(() -> engine.world().layouts().get("Total") == Layout.FIELDS);
        assertThat(agents()).isEmpty();
        playUntil(() -> Probe.SEEN.containsKey("summed"));
        IntStream.range(0, PAGES).forEach(_ -> engine.step());

        assertThat(repacks()).containsExactly("fields: a plugin that may take its arrays is about to join");
    }

    @Test
    void aPausedGameDoesNotHoldTheSwapUp() throws IOException {
        startInRows();
        var _ = engine.time().pause();
        drop("sum.jar", takingArrays("sum", LITERAL));

        await("plugin.started", 1);

        assertThat(repacks()).hasSize(1);
    }

    @Test
    void aStandByIsPreparedForWhenItTakesOver() throws IOException {
        drop("idle.jar", Jar.agent("idle", "sum", "", "").ranking(1));
        drop("sum.jar", takingArrays("sum", LITERAL));
        startInRows();
        delete("idle.jar");

        playUntil(() -> Probe.SEEN.containsKey("summed"));

        assertThat(repacks()).containsExactly("fields: a plugin that may take its arrays is about to join");
    }

    /** It fails in each frame in which the probe holds "fail". */
    private static Jar failing() {
        return Jar.agent("failing", "sum", "", """
                        c.schedule().system("fail").runExclusive((frame, world) -> {
                            if (Probe.SEEN.containsKey("fail")) throw new IllegalStateException("broken");
                        });""").importing("sample").ranking(1);
    }

    private void failOnce() {
        Probe.SEEN.put("fail", true);
        engine.step();
        Probe.SEEN.remove("fail");
    }

    @Test
    void aStandByIsPreparedForFromTheFirstFailureOfTheAgentThatRuns() throws IOException {
        drop("failing.jar", failing());
        drop("sum.jar", takingArrays("sum", LITERAL));
        startInRows();

        failOnce();
        await("layout.changed", 1);
        assertThat(agents()).containsExactly("failing");
        Probe.SEEN.put("fail", true);
        playUntil(() -> Probe.SEEN.containsKey("summed"));
        IntStream.range(0, PAGES).forEach(_ -> engine.step());

        assertThat(repacks()).containsExactly("fields: a plugin that may take its arrays is about to join");
    }

    @ParameterizedTest
    @EnumSource(names = {"FIELDS", "ROWS"})
    void theStepOfAQuarantineDoesNotDependOnTheLayout(Layout layout) throws IOException {
        drop("failing.jar", failing());
        drop("sum.jar", takingArrays("sum", LITERAL));
        startIn(layout);
        Probe.SEEN.put("fail", true);
        long first = engine.world().step();

        playUntil(() -> Probe.SEEN.containsKey("summed"));

        assertThat(engine.world().step() - first).isEqualTo(12);
    }

    @Test
    void aComponentGoesBackWhenTheStandByThatItWasKeptForIsRemoved() throws IOException {
        drop("failing.jar", failing());
        drop("sum.jar", takingArrays("sum", LITERAL));
        startInRows();
        failOnce();
        await("layout.changed", 1);

        delete("sum.jar");
        await("layout.changed", 2);

        assertThat(repacks()).last().isEqualTo("rows: the swap is over");
    }

    @Test
    void itAlsoGoesBackWhenTheAgentHasRecovered() throws IOException {
        drop("failing.jar", failing());
        drop("sum.jar", takingArrays("sum", LITERAL));
        startInRows();
        failOnce();

        IntStream.range(0, 600).forEach(_ -> engine.step());
        await("layout.changed", 2);

        assertThat(repacks()).last().isEqualTo("rows: the swap is over");
    }

    @Test
    void aQuarantineForFailedQuotesWaitsForTheRepack() throws IOException {
        drop(
                "failing.jar",
                Jar.of("failing", Agent.class, """
                        public AgentProfile profile() { return AgentProfile.named("failing").withLaneKind("sum").withPhases(Phase.SIMULATE); }
                        public List<Strategy> quote(Workload w) {
                            if (Probe.SEEN.containsKey("fail")) throw new IllegalStateException("broken");
                            return List.of(Strategy.of("only", 0, 1));
                        }
                        public void apply(Budget b) {}
                        public void join(AgentContext c) {}""").importing("sample").ranking(1));
        drop("sum.jar", takingArrays("sum", LITERAL));
        startInRows();
        Probe.SEEN.put("fail", true);

        playUntil(() -> Probe.SEEN.containsKey("summed"));

        assertThat(events("").stream().map(event -> event.get("type").asString()))
                .containsSubsequence("layout.changed", "plugin.quarantined");
    }

    @Test
    void aLaneThatTheSettingsTurnOnIsPreparedFor() throws IOException {
        configure("audio.enabled = false");
        drop("sum.jar", takingArrays("audio", LITERAL));
        startInRows();

        configure("");
        playUntil(() -> Probe.SEEN.containsKey("summed"));

        assertThat(repacks()).containsExactly("fields: a plugin that may take its arrays is about to join");
    }

    @Test
    void afterARejectedSwapItGoesBack() throws IOException {
        startInRows();
        drop("sum.jar", takingArrays("sum", LITERAL + ").arrays(String.class"));

        await("plugin.rejected", 1);
        await("layout.changed", 2);

        assertThat(repacks()).last().isEqualTo("rows: the swap is over");
    }

    @Test
    void aLayoutThatTheGameSetsMeanwhileWaitsForTheSwap() throws IOException {
        startInRows();
        drop("sum.jar", takingArrays("sum", LITERAL + ").arrays(String.class"));
        playUntil(() -> engine.world().layouts().get("Total") == Layout.FIELDS);

        engine.world().setLayout(Total.class, Layout.SPLIT);

        assertThat(engine.world().layouts()).containsEntry("Total", Layout.FIELDS);
        await("layout.changed", 2);
        assertThat(repacks()).last().isEqualTo("split: the swap is over");
    }

    @ParameterizedTest
    @ValueSource(strings = {"@ComponentData", "@ComponentData(layout = Layout.ROWS)"})
    void aRecordThatChangesPassesThroughTheFieldsLayout(String annotation) throws IOException {
        drop("own.jar", owning("1.0.0", annotation, "int a, int b", "1, 2"));
        engine = builder().layout(Layout.ROWS).fps(1000).start();
        playUntil(() -> Probe.SEEN.containsKey("cold"));

        drop("own.jar", owning("2.0.0", annotation, "int a, int added, int b", "0, 0, 0"));
        await("layout.changed", 2);
        engine.step();

        assertThat(repacks().getFirst()).isEqualTo("fields: its record is about to change");
        assertThat(repacks().getLast()).startsWith("rows");
        assertThat(Probe.SEEN).containsEntry("cold", "Cold[a=1, added=0, b=2]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"@ComponentData", "@ComponentData(layout = Layout.ROWS)"})
    void aTraceOfSuchASwapReplaysWithTheSameRepacks(String annotation) throws IOException {
        drop("own.jar", owning("1.0.0", annotation, "int a, int b", "1, 2"));
        engine = builder()
                .layout(Layout.ROWS)
                .record(folder.resolve("run.trace"))
                .start();
        playUntil(() -> Probe.SEEN.containsKey("cold"));
        drop("next.jar", owning("2.0.0", annotation, "int a, long b", "0, 0"));
        await("layout.changed", 2);
        engine.step();
        long hash = engine.world().stateHash();
        String back = repacks().getLast();
        engine.close();

        engine = builder().replay(folder.resolve("run.trace")).start();
        playUntil(engine::isOver);

        assertThat(engine.world().stateHash()).isEqualTo(hash);
        assertThat(repacks()).last().isEqualTo(back);
        assertThat(engine.world().layouts()).containsEntry("Cold", Layout.ROWS);
    }
}
