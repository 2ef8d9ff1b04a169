package khora.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import khora.api.layout.LayoutAdvisor;
import org.junit.jupiter.api.Test;

class ShadowTest extends EngineFixture {
    @Test
    void anEditOfTheSettingsMovesARunningHeuristicIntoShadowAndBack() throws IOException {
        drop("trial.jar", Jar.relaxing("trial", 2));
        start();
        awaitRelaxation(2);

        configure("plugins.trial.shadow = true");
        assertThat(await("advice.shadowed", 1).toString())
                .contains("\"subject\":\"trial\"", "\"to\":\"relax the target by 2\"");
        awaitRelaxation(1);

        configure("plugins.trial.shadow = false");
        awaitRelaxation(2);
        assertThat(events("advice.shadowed")).hasSize(1);
    }

    @Test
    void anAdvisorInShadowIsReportedAndOnlyHeededOnceItLeaves() throws IOException {
        configure("plugins.trial.shadow = true");
        drop("trial.jar", Jar.of("trial", LayoutAdvisor.class, """
                public LayoutAdvice advise(ComponentUsage u) { return LayoutAdvice.use(Layout.ROWS, 2, "at " + System.nanoTime()); }
                """));
        start();

        assertThat(awaitReason("advice.shadowed", 1)).startsWith("it would give Total the layout rows, since at ");
        assertThat(events("layout.")).isEmpty();

        configure("");
        assertThat(await("layout.advised", 1).get("source").asString()).isEqualTo("trial");
        assertThat(events("advice.shadowed")).hasSize(1);
    }
}
