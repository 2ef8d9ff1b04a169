package khora.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Entity;
import khora.api.ecs.EventReader;
import khora.api.settings.Setting;
import khora.api.spi.Injection;
import khora.engine.history.TimeRequests;
import org.junit.jupiter.api.Test;
import sample.Probe;
import sample.Total;

/** Traces hold what reaches the world from outside, and say when a replay parts from them. */
class TraceOfOutsideTest extends EngineFixture {
    enum Colour {
        RED,
        GREEN
    }

    @SuppressWarnings("ArrayRecordComponent")
    @ComponentData
    record Message(String text, float weight, Colour colour, Entity about, int[] data) {}

    private static final Setting<Integer> BONUS = Setting.whole("bonus", 1, 0, 100);

    private Path trace() {
        return folder.resolve("run.trace");
    }

    private long replay(Runnable setUp) {
        engine.close();
        engine = builder().replay(trace()).start();
        setUp.run();
        playUntil(engine::isOver);
        return engine.world().stateHash();
    }

    @Test
    void anEventFromAnotherThreadIsReplayedAndNotTakenTwice() {
        List<String> read = new ArrayList<>();
        Runnable listen = () -> {
            EventReader<Message, MessageColumn> messages = game.world().reader("messages", MessageColumn.TYPE);
            game.schedule().system("listen").runOnce((_, scope) -> {
                while (messages.next()) {
                    Message message = messages.get();
                    read.add(scope.step()
                            + message.text()
                            + message.weight()
                            + message.colour()
                            + message.about()
                            + Arrays.toString(message.data()));
                }
            });
        };
        Runnable send = () -> CompletableFuture.runAsync(
                        () -> game.postEvent(new Message("\"é\n", Float.NaN, Colour.GREEN, hero, new int[] {1, 2})))
                .join();
        engine = builder().record(trace()).start();
        listen.run();
        engine.step();
        send.run();
        engine.step();

        replay(() -> {
            listen.run();
            send.run();
        });

        assertThat(read).hasSize(2).containsOnly("1\"é\nNaNGREEN" + hero + "[1, 2]");
    }

    private void addAgentThatReadsItsSettings() {
        game.addAgent(new ScriptedAgent(
                context -> context.schedule()
                        .system("bonus")
                        .writes(Total.class)
                        .run((_, block) -> {
                            Probe.SEEN.put("bonus", context.settings().get(BONUS));
                            block.each(
                                    Total.class,
                                    (row, total) -> row.set(new Total(
                                            total.value() + context.settings().get(BONUS))));
                        }),
                () -> {},
                List.of(BONUS)));
    }

    @Test
    void anAgentReadsTheRecordedSettingsAndNotThoseOfThisMachine() throws IOException {
        engine = builder().record(trace()).start();
        addAgentThatReadsItsSettings();
        engine.step();
        playUntil(() -> Integer.valueOf(1).equals(Probe.SEEN.get("bonus")));
        configure("plugins.game.bonus = 5");
        playUntil(() -> Integer.valueOf(5).equals(Probe.SEEN.get("bonus")));
        configure("plugins.game.bonus = 9");
        playUntil(() -> Integer.valueOf(9).equals(Probe.SEEN.get("bonus")));
        long recorded = engine.world().stateHash();
        configure("");

        assertThat(replay(this::addAgentThatReadsItsSettings)).isEqualTo(recorded);
    }

    @Test
    void aReplayThatPartsSaysInWhichSecond() {
        engine = builder().record(trace()).start();
        IntStream.range(0, 250).forEach(_ -> engine.step());

        replay(() -> game.schedule().system("slip").runExclusive((_, world) -> {
            if (world.step() == 130) {
                world.spawn(new Total(0));
            }
        }));

        waitUntil(() -> !events("alert").isEmpty());
        assertThat(events("alert").getFirst().get("reason").asString())
                .contains("between step 120 (frame 119) and step 180 (frame 179)");
    }

    @Test
    void editsAreReplayedEvenFromTheLastPause() {
        engine = builder().record(trace()).start();
        TimeRequests time = (TimeRequests) engine.time();
        var _ = time.edit(new Injection.Edit(hero.id(), "Total.value", "10"));
        engine.step();
        var _ = time.pause();
        var _ = time.edit(new Injection.Edit(hero.id(), "Total.value", "77"));
        engine.step();

        replay(() -> {});

        assertThat(engine.world().get(hero, Total.class).value()).isEqualTo(77);
        assertThat(engine.hasGameFailed()).isFalse();
    }

    @Test
    void aRewindEndsTheTraceAsAWholeOne() {
        engine = builder().history(true).record(trace()).start();
        IntStream.range(0, 10).forEach(_ -> engine.step());
        long present = engine.world().stateHash();

        var _ = engine.time().rewind(4);
        var _ = engine.time().resume();
        engine.step();

        assertThat(replay(() -> {})).isEqualTo(present);
        assertThat(engine.hasGameFailed()).isFalse();
    }
}
