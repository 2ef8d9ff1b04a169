package khora.engine.extension;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Stream;
import khora.api.spi.LayoutControl;
import khora.engine.agent.AgentCandidate;
import khora.engine.agent.WarmUpRunner;
import khora.engine.frame.FrameTasks;
import khora.engine.layout.ArraysScan;
import khora.engine.plugin.Plugin;

/**
 * Does, while frames go on, what would make the frame of a swap long: compiling the new agents' systems, and repacking the
 * components that they need in another layout. The thread that loads plugins calls it.
 */
final class SwapPreparer {
    private final LayoutControl layouts;
    private final FrameTasks tasks;

    SwapPreparer(LayoutControl layouts, FrameTasks tasks) {
        this.layouts = layouts;
        this.tasks = tasks;
    }

    /** Returns the task that warms up those of the agents that offer it. */
    Runnable warmUpOf(List<AgentCandidate> agents) throws InterruptedException {
        List<AgentCandidate> offering = WarmUpRunner.offering(agents);
        if (offering.isEmpty()) {
            return () -> {};
        }
        Consumer<LayoutControl> imitation = await(CompletableFuture.supplyAsync(layouts::imitation, tasks::runOrPost));
        return () -> WarmUpRunner.run(offering, imitation);
    }

    /**
     * Waits for the repacks that a swap needs, and returns what must be run after it.
     *
     * @param staying the other plugins, whose stand-by agents may take the place of those that leave
     */
    Runnable repackFor(List<Plugin> leaving, List<Plugin> joining, List<Plugin> staying) throws InterruptedException {
        if (tasks.isFrameThread()) {
            return () -> {};
        }
        Set<String> vacated = leaving.stream().flatMap(SwapPreparer::laneKinds).collect(toSet());
        List<Plugin> starting = Stream.concat(
                        joining.stream(),
                        staying.stream().filter(plugin -> laneKinds(plugin).anyMatch(vacated::contains)))
                .toList();
        Set<String> arraysOf = starting.stream()
                .filter(plugin -> !plugin.agents().isEmpty())
                .flatMap(plugin ->
                        ArraysScan.of(plugin.code().loader(), plugin.code().classNames()).stream())
                .collect(toSet());
        List<Class<?>> arriving = joining.stream()
                .flatMap(plugin -> plugin.code().components().stream())
                .toList();
        if (arraysOf.isEmpty() && arriving.isEmpty()) {
            return () -> {};
        }
        String source = starting.stream().map(Plugin::name).collect(joining(", "));
        LayoutControl.SwapPreparation preparation = await(
                CompletableFuture.supplyAsync(() -> layouts.prepareSwap(arriving, arraysOf, source), tasks::post));
        await(preparation.ready());
        return () -> tasks.post(preparation::end);
    }

    private static Stream<String> laneKinds(Plugin plugin) {
        return plugin.agents().stream().map(agent -> agent.profile().laneKind());
    }

    private static <T> T await(Future<T> result) throws InterruptedException {
        try {
            return result.get();
        } catch (ExecutionException e) {
            throw new IllegalStateException("The swap could not be prepared", e);
        }
    }
}
