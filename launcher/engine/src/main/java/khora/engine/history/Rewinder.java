package khora.engine.history;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import khora.api.ecs.World;
import khora.api.spi.HostedWorld;
import khora.api.spi.Injection;
import khora.api.spi.ScheduleControl;
import khora.dcc.link.GrantedBudget;
import khora.engine.agent.AgentRegistry;
import khora.engine.agent.EngineServices;
import khora.engine.agent.RunningAgent;
import khora.engine.history.KeptFrame.Conditions;
import khora.engine.input.InputState;
import khora.engine.settings.AgentSettings;
import khora.scheduler.Scheduler;
import org.jspecify.annotations.Nullable;

/** Describes the frames that run, and can put the engine back before one and run it again. Frame thread. */
final class Rewinder {
    final World world;
    final HostedWorld hosted;
    final Scheduler scheduler;
    final ScheduleControl control;
    final InputState input;
    private final AgentRegistry agents;
    private final AgentSettings settings;

    private List<RunningAgent> running = List.of();
    private Conditions conditions = new Conditions(Set.of(), Map.of(), AgentSettings.Values.NONE, 0, 0);
    private int reloads;

    /** How often the world has been restored or loaded by others. */
    private long restores;

    private boolean restoresItself;

    Rewinder(EngineServices services, InputState input, AgentRegistry agents) {
        world = services.world();
        hosted = (HostedWorld) world;
        scheduler = services.scheduler();
        control = services.scheduleControl();
        settings = services.agentSettings();
        this.input = input;
        this.agents = agents;
        var _ = world.onRestore(() -> restores += restoresItself ? 0 : 1);
    }

    long restores() {
        return restores;
    }

    /** Runs a reload of the game, whose restores leave the same world. */
    void duringReload(Runnable reload) {
        restoresItself = true;
        try {
            reload.run();
            reloads++;
        } finally {
            restoresItself = false;
        }
    }

    /** Returns the present conditions, as the same instance for as long as they hold. */
    Conditions conditions() {
        boolean sameCode = running == agents.running() && reloads == conditions.game();
        running = agents.running();
        if (!sameCode || settings.values() != conditions.settings() || !budgetsHold()) {
            conditions = new Conditions(
                    running.stream().map(RunningAgent::name).collect(toSet()),
                    running.stream()
                            .filter(Rewinder::simulatesByStrategy)
                            .collect(toMap(RunningAgent::name, RunningAgent::budget)),
                    settings.values(),
                    conditions.code() + (sameCode ? 0 : 1),
                    reloads);
        }
        return conditions;
    }

    private boolean budgetsHold() {
        for (RunningAgent agent : running) {
            if (simulatesByStrategy(agent)
                    && agent.budget() != conditions.budgets().get(agent.name())) {
                return false;
            }
        }
        return true;
    }

    private static boolean simulatesByStrategy(RunningAgent agent) {
        return agent.link().profile().changesSimulation();
    }

    /** Captures the present, in a spare keyframe if there is one. */
    Keyframe capture(@Nullable Keyframe spare) {
        if (spare == null) {
            return new Keyframe(world, input, conditions());
        }
        spare.captureAgain(world, input, conditions());
        return spare;
    }

    void restore(Keyframe keyframe) {
        restoresItself = true;
        hosted.eventReplay().setRepeating(true);
        try {
            world.restore(keyframe.snapshot);
        } finally {
            restoresItself = false;
            hosted.eventReplay().setRepeating(false);
        }
        input.restore(keyframe.input, keyframe.sample);
    }

    /** Runs frames again, of which the first begins at the keyframe that has just been restored. */
    void repeat(List<KeptFrame> frames, Consumer<KeptFrame> beforeEach) {
        Conditions present = conditions();
        long number = hosted.scheduleState().frameNumber;
        String requested = hosted.scheduleState().requestedForThisFrame;
        hosted.eventReplay().setRepeating(true);
        try {
            for (int i = 0; i < frames.size(); i++) {
                KeptFrame frame = frames.get(i);
                impose(frame.conditions());
                if (i > 0) {
                    input.beginFrame(frame.input());
                    frame.injections().forEach(injection -> applyIfItFits(injection, hosted.browser()::apply));
                }
                beforeEach.accept(frame);
                control.repeat(frame.inputs(), frame.conditions().agents());
            }
        } finally {
            hosted.eventReplay().setRepeating(false);
            impose(present);
            hosted.scheduleState().frameNumber = number;
            hosted.scheduleState().requestedForThisFrame = requested;
        }
    }

    static void applyIfItFits(Injection injection, Consumer<Injection> apply) {
        try {
            apply.accept(injection);
        } catch (IllegalArgumentException _) {
            // The code has changed since, and the field or the entity is not there this time.
        }
    }

    private void impose(Conditions kept) {
        settings.substitute(kept.settings());
        for (RunningAgent agent : running) {

            GrantedBudget budget = kept.budgets().get(agent.name());
            if (budget != null && budget != agent.budget()) {
                agents.applyQuietly(agent, budget);
            }
        }
    }

    /** Drops the events that have piled up for presentation while frames ran without it. */
    void skipPresentation() {
        hosted.eventReplay()
                .skipPresentation(owner -> agents.running().stream().anyMatch(agent -> agent.presentsOnly(owner)));
    }

    /** Returns the bundle that an agent is from, in words. */
    String ownerOf(@Nullable String agent) {
        String source = agent == null
                ? AgentRegistry.GAME
                : agents.find(agent).map(RunningAgent::source).orElse(AgentRegistry.GAME);
        return source.equals(AgentRegistry.GAME) ? "the game" : "the bundle " + source;
    }

    Stream<Record> singletonsOfAgents() {
        return agents.running().stream().flatMap(agent -> agent.initialSingletons().stream());
    }
}
