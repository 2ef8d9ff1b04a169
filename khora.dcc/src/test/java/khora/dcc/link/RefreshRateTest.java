package khora.dcc.link;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefreshRateTest {
    @ParameterizedTest
    @CsvSource({"0,60,60", "59,60,60", "60,30,30", "60,144,60", "75,60,75", "119,60,60", "144,60,72", "165,60,82.5"})
    void theRateIsTheLowestThatTheDisplayCanShowAtOrAboveTheGames(double hertz, double wanted, double expected) {
        assertThat(new RefreshRate(hertz).framesPerSecond(wanted)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"0,60,1.3,1.3", "60,60,1.3,1", "60,60,1.5,2", "144,72,1.3,1.5", "75,75,6,6"})
    void aRelaxedFrameStillLastsWholeRefreshes(double hertz, double fps, double wanted, double expected) {
        assertThat(new RefreshRate(hertz).relaxation(fps, wanted)).isEqualTo(expected);
    }
}
