package khora.plugins.layout;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import khora.api.layout.ComponentUsage;
import khora.api.layout.Layout;
import khora.api.layout.LayoutAdvice;
import khora.api.layout.Placement;
import khora.api.layout.PlacementAdvice;
import khora.api.settings.Settings;
import org.junit.jupiter.api.Test;

class CostAdvisorTest {
    private static ComponentUsage.Builder fat() {
        return ComponentUsage.builder("Fat", "abcdefghijklmnop".split("", 16));
    }

    private static LayoutAdvice advice(ComponentUsage.Builder usage) {
        return new CostAdvisor().advise(usage.build());
    }

    @Test
    void largeSweptBatchesBelongInFields() {
        LayoutAdvice advice = advice(fat().layout(Layout.ROWS).sweeps(100_000, 60));

        assertThat(advice.layout()).contains(Layout.FIELDS);
        assertThat(advice.speedUp()).isGreaterThan(2);
        assertThat(advice.reason())
                .contains("swept in large batches", "100000 rows swept over 16 of 16 fields", "ms as rows");
    }

    @Test
    void whatIsMostlyLookedUpBelongsInRows() {
        LayoutAdvice advice = advice(fat().sweeps(100_000, 1).lookups(600_000));

        assertThat(advice.layout()).contains(Layout.ROWS);
        assertThat(advice.reason()).contains("looked up by entity", "10000 lookups");
    }

    @Test
    void aFatComponentWithFewHotFieldsIsSplit() {
        LayoutAdvice advice =
                advice(fat().hotFields("a", "c").sweeps(100_000, 60).lookups(600_000));

        assertThat(advice.layout()).contains(Layout.SPLIT);
        assertThat(advice.reason()).contains("only a, c");
    }

    @Test
    void theRightLayoutIsDefended() {
        LayoutAdvice advice = advice(fat().sweeps(100_000, 60));

        assertThat(advice.layout()).contains(Layout.FIELDS);
        assertThat(advice.speedUp()).isGreaterThan(2);
    }

    @Test
    void whatIsSmallUnusedOrAsGoodEitherWayIsKept() {
        assertThat(advice(fat().sweeps(1000, 0).lookups(600_000))).isSameAs(LayoutAdvice.KEEP);
        assertThat(advice(fat().sweeps(100_000, 0))).isSameAs(LayoutAdvice.KEEP);
        assertThat(advice(ComponentUsage.builder("Thin", "x", "y")
                        .sweeps(100_000, 0)
                        .lookups(600_000)))
                .isSameAs(LayoutAdvice.KEEP);
    }

    @Test
    void rowsPromiseMoreForAComponentBeyondTheCache() {
        assertThat(advice(fat().sweeps(100_000, 0).lookups(600_000)).speedUp()).isLessThan(1.5);
        assertThat(advice(fat().sweeps(1_000_000, 0).lookups(600_000)).speedUp())
                .isGreaterThan(2);
    }

    @Test
    void thresholdsAreSettings() {
        Settings settings = Settings.of(Map.of("min_kilobytes", 0));

        assertThat(advice(fat().sweeps(1000, 0).lookups(600_000).settings(settings))
                        .layout())
                .contains(Layout.ROWS);
    }

    @Test
    void whatComesAndGoesOftenIsRecommendedSparseWithItsFigures() {
        PlacementAdvice advice = new CostAdvisor()
                .advisePlacement(status().toggles(2000 * 60, 80).build());

        assertThat(advice.placement()).contains(Placement.SPARSE);
        assertThat(advice.reason()).contains("2000 adds and removes", "313 KB", "5000 holders", "ms in tables");
    }

    @Test
    void whatSeldomChangesOrIsSweptFarMoreOrIsSparseAlreadyKeepsItsPlacement() {
        assertThat(List.of(
                        status().toggles(60, 80),
                        status().toggles(2000 * 60, 80).sweeps(100_000, 60),
                        status().toggles(2000 * 60, 80).placement(Placement.SPARSE)))
                .allMatch(usage -> new CostAdvisor()
                        .advisePlacement(usage.build())
                        .placement()
                        .isEmpty());
    }

    private static ComponentUsage.Builder status() {
        return ComponentUsage.builder("Burning", "seconds").sweeps(5000, 60);
    }
}
