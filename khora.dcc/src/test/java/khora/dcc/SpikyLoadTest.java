package khora.dcc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import khora.api.agent.Strategy;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Loads whose noise is not a scatter around a level. */
class SpikyLoadTest {
    @AutoClose
    final ControlFixture fixture = new ControlFixture();

    /** Returns the slowdown of a core whose sibling is busy for a third of a second in every two. */
    private double slowdown() {
        return fixture.seconds % 2 > 1.66 ? 1.5 : 1;
    }

    private ControlFixture.FakeAgent addRender(List<Strategy> quotes) {
        ControlFixture.FakeAgent render = fixture.add("render", quotes);
        render.cost = quote -> quote.millis() * slowdown();
        fixture.hostMs = () -> 2 * slowdown();
        return render;
    }

    private int missedIn(double seconds) {
        int before = fixture.missed;
        fixture.play(seconds);
        return fixture.missed - before;
    }

    @Test
    void slowSpellsThatKeepComingAreLeftRoomForAndNotSwitchedAfter() {
        ControlFixture.FakeAgent render = addRender(ControlFixture.lowMidHigh(2, 7, 12));
        fixture.play(12);
        int switches = render.history.size();

        assertThat(missedIn(60)).isZero();
        assertThat(render.history).hasSize(switches).endsWith("mid");
    }

    @Test
    void theHeadroomIsGivenBackWhenTheSpellsHaveEnded() {
        ControlFixture.FakeAgent render = addRender(ControlFixture.lowMidHigh(2, 7, 12));
        fixture.play(12);
        assertThat(fixture.core.snapshot().host().headroomMs()).isGreaterThan(4);
        render.cost = Strategy::millis;
        fixture.hostMs = () -> 2;
        fixture.play(35);

        assertThat(render.strategy()).isEqualTo("high");
        assertThat(fixture.core.snapshot().host().headroomMs()).isZero();
    }

    @Test
    void stallsThatNoStrategyWouldSurviveCostNoQuality() {
        ControlFixture.FakeAgent render = fixture.add("render", ControlFixture.lowMidHigh(2, 7, 12));
        AtomicInteger frame = new AtomicInteger();
        fixture.hostMs = () -> frame.incrementAndGet() % 100 == 0 ? 40 : 2;
        fixture.play(30);

        assertThat(render.history).containsExactly("low", "high");
    }

    @Test
    void anAgentSwitchesWhenTheLowestLevelLeavesTooLittleRoom() {
        ControlFixture.FakeAgent render = fixture.add(
                "render",
                List.of(
                        Strategy.of("off", 1, 0),
                        Strategy.range("scaled", 9, 11, level -> level, level -> level / 11)));
        AtomicInteger frame = new AtomicInteger();
        fixture.hostMs = () -> frame.incrementAndGet() % 100 == 0 ? 11 : 2;
        fixture.play(10);

        assertThat(render.history).containsExactly("off", "scaled", "off");
        assertThat(missedIn(30)).isZero();
    }

    @Test
    void nothingIsUpgradedWhileAStartingEngineStillMissesFrames() {
        ControlFixture.FakeAgent render = fixture.add("render", ControlFixture.lowMidHigh(2, 7, 12));
        AtomicInteger frame = new AtomicInteger();
        fixture.hostMs = () -> frame.incrementAndGet() % 10 == 2 ? 40 : 2;
        fixture.play(1.5);
        assertThat(render.history).containsExactly("low");

        fixture.play(1);
        assertThat(render.history).hasSizeGreaterThan(1);
    }

    @Test
    void aLevelTakesWhatTheHeadroomLeaves() {
        ControlFixture.FakeAgent render =
                addRender(List.of(Strategy.range("scaled", 1, 14, level -> level, level -> level / 14)));
        fixture.play(20);

        assertThat(missedIn(60)).isZero();
        assertThat(render.grant.level()).isBetween(7.0, 9.2);
    }
}
