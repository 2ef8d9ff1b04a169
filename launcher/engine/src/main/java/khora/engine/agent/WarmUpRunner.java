package khora.engine.agent;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import khora.api.agent.WarmUp;
import khora.api.ecs.World;
import khora.api.spi.ContextLoader;
import khora.api.spi.HostedWorld;
import khora.api.spi.LayoutControl;
import khora.api.spi.Throwables;
import khora.ecs.Worlds;
import khora.scheduler.Scheduler;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the systems of agents that offer a {@link WarmUp} on a scratch world, so that the JIT has compiled them when they join. */
public final class WarmUpRunner {
    private static final Logger LOG = LoggerFactory.getLogger(WarmUpRunner.class);

    /** HotSpot optimises a method with a loop after about 800 calls, or more while its compiler is busy. */
    private static final int STEPS = 2000;

    private static final Duration LONGEST = Duration.ofSeconds(1);

    /** The steps take turns with pauses of this length, which leaves the frames their cores. */
    private static final Duration BURST = Duration.ofMillis(1);

    /** The time that the JIT is left after the last step. It needs about 60 ms for the frost example. */
    private static final Duration COMPILING = Duration.ofMillis(120);

    private WarmUpRunner() {}

    /** Returns those of the agents that offer a warm-up. */
    public static List<AgentCandidate> offering(List<AgentCandidate> agents) {
        return agents.stream()
                .filter(agent -> agent.offer().service() instanceof WarmUp)
                .toList();
    }

    /**
     * Warms up agents that {@linkplain #offering offer} it, on the calling thread.
     *
     * @param imitation makes each scratch world {@linkplain LayoutControl#imitation like the game's}
     */
    public static void run(List<AgentCandidate> agents, Consumer<LayoutControl> imitation) {
        agents.forEach(agent -> warmUp(agent, imitation));
    }

    /** A failure costs only speed, so the agent joins all the same. */
    private static void warmUp(AgentCandidate agent, Consumer<LayoutControl> imitation) {
        WarmUp offer = (WarmUp) agent.offer().service();
        Consumer<RuntimeException> rethrow = failure -> {
            throw failure;
        };
        try (World world = Worlds.builder().onError(rethrow).build();
                Scheduler scheduler = Scheduler.builder(world)
                        .workers(1)
                        .onFailure(rethrow::accept)
                        .build()) {
            LayoutControl control = ((HostedWorld) world).layoutControl();
            imitation.accept(control);
            // The systems may be placed by the game's, which are not here.
            requireNonNull(((HostedWorld) world).scheduleState().control).ignoreUnknownEdges();
            ContextLoader.run(offer, () -> offer.warmUp(world, scheduler));
            scheduler.prepare();
            control.betweenFrames();
            runSteps(scheduler);
        } catch (Throwable e) {
            LOG.warn(
                    "The agent {} of {} failed to warm up, so its first frames may be slow",
                    agent.profile().name(),
                    agent.offer().source(),
                    Throwables.printable(e));
        }
    }

    private static void runSteps(Scheduler scheduler) {
        long start = System.nanoTime();
        long burstStart = start;
        for (int step = 0; step < STEPS && System.nanoTime() - start < LONGEST.toNanos(); step++) {
            var _ = scheduler.step();
            if (System.nanoTime() - burstStart > BURST.toNanos()) {
                LockSupport.parkNanos(BURST.toNanos());
                burstStart = System.nanoTime();
            }
        }
        LockSupport.parkNanos(COMPILING.toNanos());
    }
}
