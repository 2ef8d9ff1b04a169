package khora.dcc.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import khora.api.agent.Importance;
import khora.api.agent.Strategy;
import khora.api.control.Advice;
import khora.dcc.link.Cause;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class CombinedAdviceTest {
    private static final List<Strategy> QUOTES = Stream.of("a", "b", "c", "d", "e")
            .map(name -> Strategy.of(name, 1, 1))
            .toList();
    private static final Advice WHY = Advice.because("why");

    private static CombinedAdvice combined(Advice... advice) {
        return new CombinedAdvice(IntStream.range(0, advice.length)
                .mapToObj(i -> new CombinedAdvice.Entry("source" + i, advice[i], false))
                .toList());
    }

    /** Strategies are named by one letter, so a string stands for a list of them. */
    private static String bound(CombinedAdvice advice, String allowed) {
        List<Strategy> byMode =
                QUOTES.stream().filter(quote -> allowed.contains(quote.name())).toList();
        return String.join(
                "",
                advice.bound("agent", byMode, QUOTES).stream()
                        .map(Strategy::name)
                        .toList());
    }

    @Test
    void theHighestMinimumAndTheLowestMaximumHold() {
        assertThat(bound(combined(WHY.boundAgent("agent", "a", "d"), WHY.boundAgent("agent", "b", null)), "abcde"))
                .isEqualTo("bcd");
    }

    @Test
    void whereBoundsCrossTheMaximumWins() {
        assertThat(bound(combined(WHY.boundAgent("agent", "d", null), WHY.boundAgent("agent", null, "b")), "abcde"))
                .isEqualTo("b");
    }

    @Test
    void aModeWinsOverABoundAndKeepsItsNearestStrategy() {
        assertThat(bound(combined(WHY.boundAgent("agent", null, "a")), "e")).isEqualTo("e");
        assertThat(bound(combined(WHY.boundAgent("agent", null, "a")), "cde")).isEqualTo("c");
        assertThat(bound(combined(WHY.boundAgent("agent", "e", null)), "ab")).isEqualTo("b");
    }

    @Test
    void anEndThatNamesNoStrategyIsIgnored() {
        assertThat(bound(combined(WHY.boundAgent("agent", "typo", "c")), "abcde"))
                .isEqualTo("abc");
    }

    @Test
    void theLargestRiseAndTheDeepestCutScaleAPriority() {
        CombinedAdvice advice = combined(
                WHY.scalePriority("agent", 2),
                WHY.scalePriority("agent", 3),
                WHY.scalePriority("agent", 0.5),
                WHY.scalePriority("other", 9));

        assertThat(advice.priorityFactor("agent")).isEqualTo(1.5);
        assertThat(advice.whyScaled("agent")).contains(new Cause("why", "source1"));
    }

    @Test
    void aLimitThatHoldsRelaxationDownIsItsCause() {
        CombinedAdvice advice = combined(WHY.relaxTarget(3), WHY.limitRelaxation(2), WHY.limitRelaxation(1.5));

        assertThat(advice.relaxation()).isEqualTo(1.5);
        assertThat(advice.whyRelaxed()).contains(new Cause("why", "source2"));
    }

    @Test
    void aLimitAloneRelaxesNothing() {
        CombinedAdvice advice = combined(WHY.limitRelaxation(2));

        assertThat(advice.relaxation()).isEqualTo(1);
        assertThat(advice.whyRelaxed()).isEmpty();
    }

    @Test
    void randomAdviceCombinesToTheSameBitsInAnyOrder() {
        Random random = new Random(1);
        for (int round = 0; round < 500; round++) {
            List<CombinedAdvice.Entry> entries = new ArrayList<>();
            for (int i = random.nextInt(2, 7); i > 0; i--) {
                entries.add(new CombinedAdvice.Entry("source" + random.nextInt(3), randomAdvice(random), false));
            }
            int first = random.nextInt(5);
            String allowed = "abcde".substring(first, random.nextInt(first, 5) + 1);
            List<Object> expected = results(new CombinedAdvice(entries), allowed);
            assertThat(bound(new CombinedAdvice(entries), allowed)).isNotEmpty().isSubstringOf(allowed);
            for (int shuffle = 0; shuffle < 5; shuffle++) {
                Collections.shuffle(entries, random);
                assertThat(results(new CombinedAdvice(entries), allowed)).isEqualTo(expected);
            }
        }
    }

    /** Half of the figures are round, so that there are ties. */
    private static Advice randomAdvice(Random random) {
        DoubleSupplier factor = () -> random.nextBoolean() ? random.nextInt(1, 4) : random.nextDouble(1, 4);
        List<@Nullable String> ends = Arrays.asList("a", "b", "c", "d", "e", "typo", null);
        return Advice.because("reason" + random.nextInt(3))
                .relaxTarget(factor.getAsDouble())
                .limitRelaxation(factor.getAsDouble())
                .scalePriority("agent", random.nextBoolean() ? factor.getAsDouble() : 1 / factor.getAsDouble())
                .boundAgent("agent", ends.get(random.nextInt(7)), ends.get(random.nextInt(7)));
    }

    private static List<Object> results(CombinedAdvice advice, String allowed) {
        return List.of(
                advice.relaxation(),
                advice.whyRelaxed(),
                advice.priorityFactor("agent"),
                advice.whyScaled("agent"),
                bound(advice, allowed),
                advice.whyBound("agent"));
    }

    @Test
    void adviceCombinesTheSameInAnyOrder() {
        List<CombinedAdvice.Entry> opinions = new ArrayList<>(List.of(
                new CombinedAdvice.Entry(
                        "heat", Advice.because("hot").relaxTarget(2).capMultiplier(0.5), false),
                new CombinedAdvice.Entry(
                        "battery", Advice.because("low").relaxTarget(2).capMultiplier(0.6), false),
                new CombinedAdvice.Entry(
                        "stutter",
                        Advice.because("rough").tightenTarget(0.9).suggestImportance("a", Importance.OPTIONAL),
                        false),
                new CombinedAdvice.Entry(
                        "spiral",
                        Advice.because("over").forceCheapest().suggestImportance("a", Importance.CRITICAL),
                        false)));
        for (int seed = 0; seed < 50; seed++) {
            Collections.shuffle(opinions, new Random(seed));
            CombinedAdvice advice = new CombinedAdvice(opinions);

            assertThat(List.of(advice.relaxation(), advice.multiplierCap(), advice.tightening()))
                    .containsExactly(2.0, 0.5, 0.9);
            assertThat(advice.whyRelaxed()).contains(new Cause("low", "battery"));
            assertThat(advice.whyLimited()).contains(new Cause("hot", "heat"));
            assertThat(advice.whyCheapest()).contains(new Cause("over", "spiral"));
            assertThat(advice.importanceOf("a")).contains(Importance.CRITICAL);
        }
    }
}
