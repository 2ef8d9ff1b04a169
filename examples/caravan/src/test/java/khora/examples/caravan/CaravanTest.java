package khora.examples.caravan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import khora.api.ecs.Snapshot;
import org.junit.jupiter.api.Test;

class CaravanTest {
    private static List<String> playToTheEnd(Caravan caravan) {
        List<String> story = new ArrayList<>();
        for (int day = 0; day < 100 && caravan.goesOn(); day++) {
            story.addAll(caravan.playDay());
        }
        return story;
    }

    @Test
    void theWagonsAreWreckedAndTakeTheirDriversAndHorsesWithThem() {
        try (Caravan caravan = new Caravan(1)) {
            assertThat(caravan.world.named("driver")).hasSize(3);
            assertThat(caravan.world.entityCount()).isEqualTo(11);

            assertThat(playToTheEnd(caravan))
                    .filteredOn(line -> line.contains(" wrecked the "))
                    .hasSize(3);
            assertThat(caravan.world.entityCount()).isEqualTo(2);
        }
    }

    @Test
    void theStoryRewindsAndAnotherSeedTellsAnother() {
        try (Caravan caravan = new Caravan(1);
                Caravan other = new Caravan(2)) {
            caravan.playDay();
            other.playDay();
            Snapshot secondMorning = caravan.world.snapshot();
            List<String> story = playToTheEnd(caravan);
            caravan.world.restore(secondMorning);

            assertThat(playToTheEnd(caravan)).isEqualTo(story).isNotEqualTo(playToTheEnd(other));
        }
    }
}
