package khora.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import khora.api.agent.Agent;
import khora.api.control.Heuristic;
import khora.api.control.Sensor;
import khora.api.layout.LayoutAdvisor;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class FaultsTest extends EngineFixture {
    private static String agent(String name, String fault) {
        return """
            public AgentProfile profile() { return AgentProfile.named("%s"); }
            public void join(AgentContext c) {}
            public void apply(Budget b) {}
            int calls;
            public List<Strategy> quote(Workload w) { if (calls++ > 0) { %s } return List.of(Strategy.of("only", 0, 1)); }
            """.formatted(name, fault);
    }

    private static final String HANG = "Probe.await(\"go\");";
    private static final String THROW = "if (true) throw new IllegalStateException(\"boom\");";

    @Test
    void whatThrowsHangsOrTalksNonsenseIsQuarantinedWhileTheRestGoesOn() throws IOException {
        Map<String, Jar> faulty = new TreeMap<>();
        for (String fault : List.of("hang", "throw", "nonsense")) {
            BinaryOperator<String> body = (nonsense, fine) ->
                    fault.equals("nonsense") ? nonsense : (fault.equals("hang") ? HANG : THROW) + fine;
            faulty.put(
                    "h" + fault,
                    Jar.heuristic(
                            "h" + fault,
                            body.apply("return Advice.because(\"\").relaxTarget(-1);", "return Advice.NONE;")));
            faulty.put(
                    "s" + fault,
                    Jar.of(
                            "s" + fault,
                            Sensor.class,
                            "public void read(Readings r) { " + body.apply("r.put(Metric.CELSIUS, Double.NaN);", "")
                                    + " }"));
            faulty.put(
                    "l" + fault,
                    Jar.of(
                            "l" + fault,
                            LayoutAdvisor.class,
                            "public LayoutAdvice advise(ComponentUsage u) { "
                                    + body.apply("return null;", "return LayoutAdvice.KEEP;") + " }"));
            faulty.put(
                    "a" + fault,
                    Jar.of("a" + fault, Agent.class, agent("a" + fault, body.apply("return List.of();", ""))));
        }
        for (Map.Entry<String, Jar> jar : faulty.entrySet()) {
            drop(jar.getKey() + ".jar", jar.getValue().importing("sample"));
        }
        drop("good.jar", Jar.relaxing("good", 2));
        start();
        awaitRelaxation(2);
        await("plugin.quarantined", faulty.size());

        assertThat(events("plugin.quarantined"))
                .extracting(event -> event.get("subject").asString())
                .containsExactlyInAnyOrderElementsOf(faulty.keySet());
        assertThat(events("plugin.quarantined"))
                .filteredOn(event -> event.get("subject").asString().endsWith("throw"))
                .allMatch(event -> event.get("reason").asString().contains("boom"));
        assertThat(agents()).isEmpty();
        assertThat(report().get("failedFrames").asInt()).isZero();

        drop("hhang.jar", Jar.relaxing("hhang", 3));
        awaitRelaxation(3);
        assertThat(states()).contains("hhang active", "shang quarantined");
    }

    @Test
    @Tag("slow")
    void aBundleThatHangsAsItStartsIsRejectedWithThePlace() throws IOException {
        engine = builder()
                .timings(new Timings(
                        QUICK.reloadPeriod(), QUICK.watchdogPeriod(), QUICK.sensorPeriod(), Duration.ofSeconds(2)))
                .start();
        drop(
                "a.jar",
                Jar.of(
                                "a",
                                Heuristic.class,
                                "public Main() { " + HANG
                                        + " } public Advice advise(Telemetry t) { return Advice.NONE; }")
                        .importing("sample"));
        assertThat(awaitReason("plugin.rejected", 1)).contains("did not start within 2 seconds", "Probe.await");

        drop("b.jar", Jar.relaxing("b", 2));
        awaitRelaxation(2);
    }

    @Test
    void aSensorsOwnMetricReachesAHeuristicAndAnAdvisorsAdviceTheEventsFile() throws IOException {
        drop("s.jar", Jar.of("s", Sensor.class, "public void read(Readings r) { r.put(new Metric(\"mood\"), 3); }"));
        drop(
                "h.jar",
                Jar.heuristic(
                        "h", "return Advice.because(\"\").relaxTarget(t.reading(new Metric(\"mood\")).orElse(1));"));
        drop(
                "l.jar",
                Jar.of(
                        "l",
                        LayoutAdvisor.class,
                        "public LayoutAdvice advise(ComponentUsage u) { return LayoutAdvice.use(Layout.ROWS, 2, u.rowsScanned() / u.frames() + \" rows a frame\"); }"));
        start();
        awaitRelaxation(3);

        assertThat(await("layout.advised", 1).toString())
                .contains(
                        "\"subject\":\"Total\",\"reason\":\"2 rows a frame\",\"from\":\"fields\",\"to\":\"rows\",\"source\":\"l\"");
    }
}
