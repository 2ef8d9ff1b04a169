package khora.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import khora.api.game.Game;
import khora.api.game.GameContext;
import khora.api.schedule.Phase;
import khora.api.schedule.Schedule;
import org.junit.jupiter.api.Test;

class AmortisedAgentsTest extends EngineFixture {
    private final AtomicInteger done = new AtomicInteger();

    private void addFourBlocks(Schedule schedule) {
        schedule.system("tiles").in(Phase.UPDATE).runAmortised(() -> 4, _ -> 0, (_, _, _) -> done.incrementAndGet());
    }

    private static void outlastAFrame() {
        for (long end = System.nanoTime() + 20_000_000; System.nanoTime() - end < 0; ) {
            LockSupport.parkNanos(1_000_000);
        }
    }

    @Test
    void anAgentStopsAtItsBudgetAndItsQualityCountsForTheShareDone() {
        // The agent quotes no time at all, which is its first budget.
        ScriptedAgent agent = new ScriptedAgent(context -> addFourBlocks(context.schedule()), () -> {});
        engine = builder()
                .fps(1)
                .game(new Game() {
                    @Override
                    public void setUp(GameContext context) {
                        context.addAgent(agent);
                    }

                    @Override
                    public void populate(GameContext context) {}
                })
                .start();
        engine.step();

        assertThat(done).hasValue(1);
        assertThat(report().at("/segments/0/meanQuality").asDouble())
                .isCloseTo(agent.profile().priority() / 4, within(0.001));
    }

    @Test
    void workBeforeTheSystemsCountsTowardsTheDeadline() {
        engine = builder()
                .display(new HeadlessDisplay() {
                    @Override
                    public void setTitle(String title) {
                        outlastAFrame();
                    }
                })
                .start();
        addFourBlocks(game.schedule());
        game.screen().setTitle("applied as the next frame begins");
        engine.step();

        assertThat(done).hasValue(1);
    }

    @Test
    void timeIsLeftForPresenting() {
        engine = builder()
                .display(new HeadlessDisplay() {
                    @Override
                    public long present() {
                        outlastAFrame();
                        return 0;
                    }
                })
                .start();
        addFourBlocks(game.schedule());
        engine.step();
        done.set(0);
        engine.step();

        assertThat(done).hasValue(1);
    }
}
