package khora.dcc.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import khora.api.layout.ComponentUsage;
import khora.api.layout.Placement;
import khora.api.layout.PlacementAdvice;
import khora.api.spi.Notice;
import org.junit.jupiter.api.Test;

class PlacementRecommendationsTest {
    private static final PlacementAdvice SPARSE = PlacementAdvice.declare(Placement.SPARSE, 2, "it churns");

    private final List<Notice> notices = new ArrayList<>();
    private final PlacementRecommendations recommendations = new PlacementRecommendations(notices::add);

    private void rounds(int count, PlacementAdvice advice, Placement declared) {
        for (int round = 0; round < count; round++) {
            recommendations.offer("Burning", advice, "advisor");
            recommendations.endRound(List.of(ComponentUsage.builder("Burning", "seconds")
                    .placement(declared)
                    .build()));
        }
    }

    @Test
    void burstsOfChurnRecommendNothing() {
        rounds(2, SPARSE, Placement.TABLE);
        rounds(1, PlacementAdvice.KEEP, Placement.TABLE);
        rounds(2, SPARSE, Placement.TABLE);

        assertThat(recommendations.standing()).isEmpty();
        assertThat(notices).isEmpty();
    }

    @Test
    void lastingChurnIsAnnouncedOnceAndStandsThroughALull() {
        rounds(5, SPARSE, Placement.TABLE);
        rounds(5, PlacementAdvice.KEEP, Placement.TABLE);

        assertThat(recommendations.standing()).containsOnlyKeys("Burning");
        assertThat(notices)
                .singleElement()
                .extracting(Notice::reason)
                .asString()
                .contains("it churns", "placement = Placement.SPARSE");
    }

    @Test
    void itEndsWhenTheRecordFollowsIt() {
        rounds(3, SPARSE, Placement.TABLE);
        rounds(1, SPARSE, Placement.SPARSE);

        assertThat(recommendations.standing()).isEmpty();
    }
}
