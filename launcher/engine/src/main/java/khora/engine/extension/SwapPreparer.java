package khora.engine.extension;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import khora.api.spi.LayoutControl;
import khora.api.spi.LayoutControl.SwapPreparation;
import khora.engine.agent.AgentCandidate;
import khora.engine.agent.WarmUpRunner;
import khora.engine.frame.FrameTasks;
import khora.engine.layout.ArraysScan;
import khora.engine.plugin.Plugin;

/**
 * Does, while frames go on, what would make the frame of a swap long: compiling the new agents' systems, and repacking the
 * components that they need in another layout. The thread that loads plugins calls it, unless a method says otherwise.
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
        Set<String> vacated = leaving.stream().flatMap(SwapPreparer::laneKinds).collect(toSet());
        List<Plugin> starting = Stream.concat(joining.stream(), offering(staying, vacated::contains).stream())
                .toList();
        return awaitRepacks(starting, componentsOf(joining));
    }

    /** Does the same for plugins that are loaded already, and whose agents are about to join. */
    Runnable repackFor(List<Plugin> starting) throws InterruptedException {
        return awaitRepacks(starting, List.of());
    }

    private Runnable awaitRepacks(List<Plugin> starting, List<Class<?>> arriving) throws InterruptedException {
        Set<String> arraysOf = arraysOf(starting);
        if (arraysOf.isEmpty() && arriving.isEmpty()) {
            return () -> {};
        }
        SwapPreparation preparation = await(CompletableFuture.supplyAsync(
                () -> layouts.prepareSwap(arriving, arraysOf, namesOf(starting)), tasks::post));
        await(preparation.ready());
        return () -> tasks.post(preparation::end);
    }

    /**
     * Keeps the components that a replay has repacked for a swap as they are until it is over, and returns what must be run then.
     * Frame thread.
     */
    Runnable holdForReplayed(List<Plugin> joining) {
        SwapPreparation preparation = layouts.prepareSwap(componentsOf(joining), Set.of(), namesOf(joining));
        return () -> tasks.post(preparation::end);
    }

    /** Begins the repacks for loaded plugins without holding up the caller. The result completes on the frame thread. */
    CompletableFuture<SwapPreparation> beginRepacksFor(List<Plugin> starting) {
        return CompletableFuture.supplyAsync(() -> arraysOf(starting))
                .thenApplyAsync(arraysOf -> layouts.prepareSwap(List.of(), arraysOf, namesOf(starting)), tasks::post);
    }

    /** Returns those of the plugins that have an agent for one of some lane kinds. */
    static List<Plugin> offering(List<Plugin> plugins, Predicate<String> laneKinds) {
        return plugins.stream()
                .filter(plugin -> laneKinds(plugin).anyMatch(laneKinds))
                .toList();
    }

    private static Set<String> arraysOf(List<Plugin> plugins) {
        return plugins.stream()
                .filter(plugin -> !plugin.agents().isEmpty())
                .flatMap(plugin ->
                        ArraysScan.of(plugin.code().loader(), plugin.code().classNames()).stream())
                .collect(toSet());
    }

    private static List<Class<?>> componentsOf(List<Plugin> plugins) {
        return plugins.stream()
                .flatMap(plugin -> plugin.code().components().stream())
                .toList();
    }

    private static String namesOf(List<Plugin> plugins) {
        return plugins.stream().map(Plugin::name).collect(joining(", "));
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
