package khora.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import khora.api.agent.WarmUp;
import org.junit.jupiter.api.Test;
import sample.Probe;

/** An agent that is dropped into a running game can have its systems run on a scratch world first. */
class WarmUpTest extends EngineFixture {
    private static Jar warming(String statements) {
        String members = "public void warmUp(World world, Schedule schedule) { " + statements + " }";
        return Jar.agent(
                        "warm", "warm", members, "Probe.SEEN.put(\"before joining\", Set.copyOf(Probe.SEEN.keySet()));")
                .offering(WarmUp.class)
                .importing("sample");
    }

    @Test
    void itsSystemsRunOnAnotherWorldAndThreadBeforeItJoins() throws IOException {
        start();
        engine.step();
        drop("warm.jar", warming("""
                world.spawn(new Total(5));
                schedule.system("grow").after("triple").writes(Total.class).run((frame, block) -> {
                    TotalColumn total = block.write(TotalColumn.TYPE);
                    total.value(0, total.value(0) + 1);
                    Probe.SEEN.put("total", total.value(0) - frame.number());
                    Probe.SEEN.put("thread", Thread.currentThread());
                });"""));

        await("plugin.started", 1);

        assertThat(Probe.SEEN.get("before joining")).isEqualTo(Set.of("total", "thread"));
        assertThat(Probe.SEEN).containsEntry("total", 6L).doesNotContainEntry("thread", Thread.currentThread());
        assertThat(engine.world().entityCount()).isOne();
    }

    @Test
    void anAgentThatIsThereFromTheStartIsNotWarmedUp() throws IOException {
        drop("warm.jar", warming("Probe.SEEN.put(\"warmed\", true);"));

        start();

        assertThat(Probe.SEEN).containsOnlyKeys("before joining");
    }

    @Test
    void itJoinsAlthoughItsWarmUpFails() throws IOException {
        start();
        engine.step();
        drop("warm.jar", warming("""
                world.spawn(new Total(5));
                schedule.system("fail").reads(Total.class).run((frame, block) -> {
                    Probe.SEEN.put("ran in " + frame.number(), true);
                    throw new StackOverflowError();
                });"""));

        await("plugin.started", 1);

        assertThat(Probe.SEEN).containsOnlyKeys("ran in 0", "before joining");
        assertThat(engine.hasGameFailed()).isFalse();
    }

    @Test
    void aCheckOfTheJarRunsIt() throws IOException {
        drop("warm.jar", warming("Probe.SEEN.put(\"warmed\", true);"));

        JarCheck check =
                Engine.builder().sharePackages("sample").check(plugins().resolve("warm.jar"));

        assertThat(check.refusal()).isEmpty();
        assertThat(Probe.SEEN).containsKey("warmed");
    }

    @Test
    void aWarmUpThatHangsRejectsTheJarWhileTheGameGoesOn() throws IOException {
        engine = builder()
                .timings(new Timings(
                        QUICK.reloadPeriod(), QUICK.watchdogPeriod(), QUICK.sensorPeriod(), Duration.ofSeconds(2)))
                .start();
        engine.step();
        drop("warm.jar", warming("Probe.await(\"go\");"));

        assertThat(awaitReason("plugin.rejected", 1)).contains("did not warm up within 2 seconds", "Probe.await");
        assertThat(agents()).isEmpty();
    }
}
