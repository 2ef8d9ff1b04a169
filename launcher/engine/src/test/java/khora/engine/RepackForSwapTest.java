package khora.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import khora.api.layout.Layout;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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
        // At this rate no frame has time to spare.
        engine = builder().layout(Layout.ROWS).fps(1000).start();
        engine.world().spawn(engine.world().template(new Total(1)), ENTITIES, _ -> {});
        engine.step();
    }

    private static Jar takingArrays(String name, String argument) {
        return Jar.agent(name, "sum", "Class<?> type = Total.class;", """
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

    @Test
    void aTraceOfSuchASwapReplays() throws IOException {
        drop("own.jar", owning("1.0.0", "@ComponentData", "int a, int b", "1, 2"));
        engine = builder()
                .layout(Layout.ROWS)
                .record(folder.resolve("run.trace"))
                .start();
        playUntil(() -> Probe.SEEN.containsKey("cold"));
        drop("next.jar", owning("2.0.0", "@ComponentData", "int a, long b", "0, 0"));
        await("layout.changed", 2);
        engine.step();
        long hash = engine.world().stateHash();
        engine.close();

        engine = builder().replay(folder.resolve("run.trace")).start();
        playUntil(engine::isOver);

        assertThat(engine.world().stateHash()).isEqualTo(hash);
    }
}
