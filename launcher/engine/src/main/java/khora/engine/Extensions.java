package khora.engine;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import khora.api.agent.Agent;
import khora.api.spi.Notice;
import khora.api.spi.Offered;
import khora.engine.agent.Roster;
import khora.engine.plugin.Plugin;
import khora.engine.plugin.Rejection;
import khora.engine.plugin.Socket;
import khora.engine.report.Statistics;

/** The plugins and the game's own agents that are in effect. Other threads ask for changes; the frame thread makes them. */
final class Extensions implements Socket {
    /** The source of the agents that the game adds itself. */
    static final String GAME = "game";

    private final Roster roster;
    private final Control control;
    private final Statistics statistics;
    private final Consumer<Notice> notices;
    private final Thread starter = Thread.currentThread();
    private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();
    private final List<Offered<Agent>> gameAgents = new ArrayList<>();
    private List<Plugin> plugins = List.of();

    Extensions(Roster roster, Control control, Statistics statistics, Consumer<Notice> notices) {
        this.roster = roster;
        this.control = control;
        this.statistics = statistics;
        this.notices = notices;
    }

    @Override
    public void swap(List<Plugin> leaving, List<Plugin> joining, List<Notice> announcements)
            throws Rejection, InterruptedException {
        FutureTask<?> change = new FutureTask<>(() -> adopt(leaving, joining, announcements), true);
        if (Thread.currentThread() == starter) {
            change.run();
        } else {
            waiting.add(change);
        }
        try {
            change.get();
        } catch (ExecutionException e) {
            throw new Rejection("its agent could not join: " + e.getCause(), e);
        }
        if (!leaving.isEmpty()) {
            control.awaitCallsInProgress();
        }
    }

    void addGameAgent(Agent agent) {
        waiting.add(() -> {
            gameAgents.add(new Offered<>(GAME, 0, agent));
            try {
                seatAgents(plugins);
            } catch (RuntimeException e) {
                gameAgents.removeLast();
                seatAgents(plugins);
                throw e;
            }
        });
    }

    /** Makes the changes that were asked for. Frame thread, between frames. */
    void update() {
        for (Runnable change; (change = waiting.poll()) != null; ) {
            change.run();
        }
    }

    private void adopt(List<Plugin> leaving, List<Plugin> joining, List<Notice> announcements) {
        List<Plugin> next = Stream.concat(plugins.stream().filter(p -> !leaving.contains(p)), joining.stream())
                .sorted(Comparator.comparing(Plugin::name))
                .toList();
        try {
            seatAgents(next);
        } catch (RuntimeException | LinkageError | AssertionError e) {
            seatAgents(plugins);
            throw e;
        }
        plugins = next;
        announcements.forEach(notices);
        control.core.setHeuristics(offered(next, Plugin::heuristics));
        control.sensors.setSensors(offered(next, Plugin::sensors));
        if (!announcements.isEmpty()) {
            statistics.split(announcements.stream()
                    .map(notice -> notice.type() + " " + notice.subject())
                    .collect(joining(", ")));
        }
    }

    private void seatAgents(List<Plugin> from) {
        roster.seat(Stream.concat(gameAgents.stream(), offered(from, Plugin::agents).stream())
                .toList());
        control.core.setAgents(roster.links());
    }

    private static <T> List<Offered<T>> offered(List<Plugin> from, Function<Plugin, List<Offered<T>>> kind) {
        return from.stream().flatMap(plugin -> kind.apply(plugin).stream()).toList();
    }
}
