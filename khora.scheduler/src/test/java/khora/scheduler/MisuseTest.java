package khora.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import khora.api.ecs.Entity;
import khora.api.ecs.EventReader;
import khora.api.ecs.Flow;
import khora.api.ecs.Scope;
import khora.api.ecs.World;
import khora.ecs.Worlds;
import khora.scheduler.Components.Digest;
import khora.scheduler.Components.Heat;
import khora.scheduler.Components.Marked;
import khora.scheduler.Components.Ping;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Mistakes that would otherwise give a wrong result, or none, in silence. */
class MisuseTest extends SchedulerFixture {
    private List<String> warningsOfTenFrames() {
        PrintStream before = System.err;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setErr(new PrintStream(printed, true, StandardCharsets.UTF_8));
        try {
            IntStream.range(0, 10).forEach(_ -> scheduler.step());
        } finally {
            System.setErr(before);
        }
        return printed.toString(StandardCharsets.UTF_8)
                .lines()
                .filter(line -> line.startsWith("The "))
                .toList();
    }

    @Test
    void requiringATypeThatIsOnlyASingletonGivesOneWarning() {
        spawn(3);
        world.setSingleton(new Digest(0));
        scheduler.system("score").writes(Heat.class).reads(Digest.class).run((_, _) -> {});

        assertThat(warningsOfTenFrames()).singleElement().asString().contains("\"score\"", ".mayRead(Digest.class)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Playing", "playing ", "plaing", "palying", "playimg"})
    void aMisspeltModeGivesOneWarning(String mode) {
        scheduler.system("move").inModes(mode).runOnce((_, _) -> {});

        assertThat(warningsOfTenFrames()).singleElement().asString().contains("\"move\"", "Did you mean \"playing\"?");
    }

    @Test
    void modesThatHaveMerelyNotComeYetGiveNone() {
        scheduler.setMode("level1");
        scheduler
                .system("later")
                .inModes("level2", "level10", "paused", "playing")
                .runOnce((_, _) -> {});

        assertThat(warningsOfTenFrames()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aParallelSystemMayNeverAdvanceAReader(int workers) {
        useWorkers(workers);
        spawn(4 * BLOCK);
        EventReader<Ping, PingColumn> pings = world.reader("pings", PingColumn.TYPE);
        world.send(new Ping(1));
        scheduler.system("listen").reads(Heat.class).parallel().run((_, _) -> pings.next());
        scheduler
                .system("proper")
                .runOnce((_, _) -> log.add("read " + drain(pings).size()));

        assertThat(stepLog()).containsExactly("read 1");
        assertThat(takeFailure()).hasMessageContainingAll("\"listen\"", "Ping reader \"pings\"", "runOnce");
    }

    @Test
    void theCheckedModeRefusesOneReaderInTwoSystemsOfAStage() {
        List<SystemFailure> failures = new ArrayList<>();
        try (World checked = Worlds.builder().checks(true).build();
                Scheduler frames = Scheduler.builder(checked)
                        .workers(1)
                        .onFailure(failures::add)
                        .build()) {
            EventReader<Ping, PingColumn> pings = checked.reader("pings", PingColumn.TYPE);
            frames.system("first").runOnce((_, _) -> drain(pings));
            frames.system("second").runOnce((_, _) -> drain(pings));

            frames.step();
        }

        assertThat(failures).singleElement().asString().contains("\"first\"", "\"second\"", "Ping", "its own reader");
    }

    @Test
    void anEdgeWithAFenceShowsTheCommandsOfTheSameStep() {
        scheduler.system("spawn").runOnce((_, scope) -> scope.commands().spawn(new Marked()));
        scheduler.system("plain").after("spawn").runOnce((_, scope) -> log.add("plain " + scope.entityCount()));
        scheduler
                .system("fenced")
                .afterCommandsOf("spawn")
                .runOnce((_, scope) -> log.add("fenced " + scope.entityCount()));

        assertThat(stepLog()).containsExactly("plain 0", "fenced 1");
    }

    @Test
    void aFlowThatThrowsCountsAsAFailureInEveryFrame() {
        List<RuntimeException> errors = new ArrayList<>();
        try (World own = Worlds.builder().onError(errors::add).build();
                Scheduler frames = Scheduler.builder(own).workers(1).build()) {
            own.addFlow(new Flow<String>() {
                @Override
                public Class<String> viewType() {
                    return String.class;
                }

                @Override
                public String project(Scope scope, String previous) {
                    throw new InternalError("boom");
                }
            });

            assertThat(IntStream.range(0, 3).map(_ -> frames.step().failures())).containsExactly(1, 1, 1);
            assertThat(errors).hasSize(1);
        }
    }

    @Test
    void theWorldsOwnGeneratorIsRefusedToASystem() {
        scheduler
                .system("dice")
                .runOnce((_, _) -> world.random("loot", Entity.NONE).nextInt());

        scheduler.step();

        assertThat(takeFailure()).rootCause().hasMessageContaining("random went to the world itself");
    }
}
