package khora.dcc.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import khora.api.agent.Strategy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CostsTest {
    private static final List<Strategy> QUOTES =
            List.of(Strategy.of("low", 1, 0), Strategy.of("mid", 2, 0.5), Strategy.of("high", 4, 1));

    private final AgentCosts costs = new AgentCosts(QUOTES, QUOTES.get(1));

    private void run(String strategy, double millis) {
        for (int frame = 0; frame < 100; frame++) {
            costs.follow(strategy, 0);
            costs.add(millis, 0, 100);
        }
    }

    private double[] predicted() {
        return QUOTES.stream().mapToDouble(costs.predict(false)).toArray();
    }

    @Test
    void quotesStandUntilThereIsAMeasurementAndAreThenRescaledToIt() {
        assertThat(predicted()).containsExactly(1, 2, 4);
        run("mid", 3);
        assertThat(predicted()).containsExactly(new double[] {1.5, 3, 6}, within(1e-9));
    }

    @Test
    void whatTheClampLeavesUnexplainedIsACostThatNoChoiceChanges() {
        run("mid", 11);
        assertThat(predicted()).containsExactly(new double[] {4 + 3, 8 + 3, 16 + 3}, within(1e-9));
        run("mid", 0.25);
        assertThat(predicted()).containsExactly(new double[] {0, 0.25, 0.75}, within(1e-9));
    }

    @Test
    void strategiesThatHaveRunKeepTheirMeasuredProportionAsTheLoadChanges() {
        run("mid", 2);
        run("high", 1);
        run("high", 3);

        assertThat(predicted()[1]).isCloseTo(6, within(1e-9));
        assertThat(predicted()[2]).isCloseTo(3, within(1e-9));
    }

    @Test
    void anEstimateIgnoresOneStrayFrameAndFollowsTwo() {
        TimeEstimator estimate = new TimeEstimator();
        DoubleStream.of(4, 4, 4, 4, 50, 4).forEach(millis -> estimate.add(millis, 16));
        assertThat(estimate.millis()).isEqualTo(4);

        DoubleStream.of(9, 8).forEach(millis -> estimate.add(millis, 16));
        assertThat(estimate.millis()).isEqualTo(8);
    }

    @ParameterizedTest
    @EnumSource
    void theModelFindsTheShapeOfACost(CostModel.Complexity complexity) {
        CostModel model = new CostModel();
        Random noise = new Random(3);
        double scale = complexity == CostModel.Complexity.CONSTANT ? 0 : 8 / complexity.of(100_000);
        for (int n = 100; n <= 100_000; n += 500) {
            model.add(n, (1 + scale * complexity.of(n)) * noise.nextDouble(0.995, 1.005));
        }

        assertThat(model.fit().orElseThrow().complexity()).isEqualTo(complexity);
        assertThat(model.fit().orElseThrow().at(200_000))
                .isCloseTo(1 + scale * complexity.of(200_000), withinPercentage(2));
    }
}
