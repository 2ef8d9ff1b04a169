package khora.dcc.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import khora.api.agent.Importance;
import khora.api.control.Advice;
import khora.dcc.link.Cause;
import org.junit.jupiter.api.Test;

class VerdictTest {
    @Test
    void adviceCombinesTheSameInAnyOrder() {
        List<Verdict.Opinion> opinions = new ArrayList<>(List.of(
                new Verdict.Opinion("heat", Advice.because("hot").relaxTarget(2).capMultiplier(0.5), false),
                new Verdict.Opinion(
                        "battery", Advice.because("low").relaxTarget(2).capMultiplier(0.6), false),
                new Verdict.Opinion(
                        "stutter",
                        Advice.because("rough").tightenTarget(0.9).suggestImportance("a", Importance.OPTIONAL),
                        false),
                new Verdict.Opinion(
                        "spiral",
                        Advice.because("over").forceCheapest().suggestImportance("a", Importance.CRITICAL),
                        false)));
        for (int seed = 0; seed < 50; seed++) {
            Collections.shuffle(opinions, new Random(seed));
            Verdict verdict = new Verdict(opinions);

            assertThat(List.of(verdict.relaxation(), verdict.multiplierCap(), verdict.tightening()))
                    .containsExactly(2.0, 0.5, 0.9);
            assertThat(verdict.whyRelaxed()).contains(new Cause("low", "battery"));
            assertThat(verdict.whyLimited()).contains(new Cause("hot", "heat"));
            assertThat(verdict.whyCheapest()).contains(new Cause("over", "spiral"));
            assertThat(verdict.importanceOf("a")).contains(Importance.CRITICAL);
        }
    }
}
