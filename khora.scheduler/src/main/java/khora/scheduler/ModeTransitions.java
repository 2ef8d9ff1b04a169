package khora.scheduler;

import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import khora.api.ecs.Registration;
import khora.api.ecs.World;
import khora.api.spi.ContextLoader;
import khora.api.spi.Owner;
import khora.api.spi.ScheduleState;
import khora.scheduler.declaration.AgentState;
import khora.scheduler.execution.ModeRequests;
import org.jspecify.annotations.Nullable;

/** Moves a schedule from mode to mode, and runs the actions for leaving and entering each. Frame thread. */
final class ModeTransitions {
    /** Actions may set the mode again. After this many transitions in a row, that is assumed to be endless. */
    private static final int MAX_CHAIN = 64;

    /** An action for entering or leaving a mode. */
    record Action(String mode, boolean onEnter, @Nullable AgentState agent, Owner owner, Consumer<World> body) {
        String name() {
            return (onEnter ? "onEnter(" : "onExit(") + mode + ")";
        }
    }

    /** Is told of an action that has thrown. */
    interface FailureListener {
        void failed(String name, @Nullable AgentState agent, Throwable cause);
    }

    private final World world;
    private final ScheduleState state;
    private final ModeRequests requests;
    private final FailureListener failures;

    /** In the order in which they run: by their agent's group, then by declaration. Replaced, never changed. */
    private List<Action> actions = List.of();

    ModeTransitions(World world, ScheduleState state, ModeRequests requests, FailureListener failures) {
        this.world = world;
        this.state = state;
        this.requests = requests;
        this.failures = failures;
    }

    Registration add(Action action) {
        actions = Stream.concat(actions.stream(), Stream.of(action))
                .sorted(Comparator.comparing(
                        each -> each.agent() == null ? "" : each.agent().group()))
                .toList();
        return action.owner().onClose(() -> remove(each -> each == action));
    }

    void remove(Predicate<Action> unwanted) {
        actions = actions.stream().filter(unwanted.negate()).toList();
    }

    List<Action> actions() {
        return actions;
    }

    /** A step's request goes first, so that its actions run whether or not that step was the last of its frame. */
    void beforeFrame() {
        String requested = null;
        if (state.modeForNextFrame != null) {
            synchronized (state) {
                requested = state.modeForNextFrame;
                state.modeForNextFrame = null;
            }
        }
        if (state.requestsDictated) {
            requested = state.requestedForThisFrame;
        }
        state.requestedForThisFrame = requested;
        if (requested != null || !state.entered || state.modeForNextStep != null) {
            requests.setSimulating(true);
            try {
                beforeStep();
                enter(requested != null ? requested : state.mode);
                beforeStep();
            } finally {
                requests.setSimulating(false);
            }
        }
    }

    /** Makes a change that was asked for from outside the steps, as {@link #beforeFrame} once did. */
    void repeatRequest(String mode) {
        beforeStep();
        enter(mode);
        beforeStep();
    }

    void beforeStep() {
        for (int chain = 0; state.modeForNextStep != null; chain++) {
            String next = state.modeForNextStep;
            state.modeForNextStep = null;
            if (chain == MAX_CHAIN) {
                failures.failed(
                        "onEnter(" + state.mode + ")",
                        null,
                        new IllegalStateException(
                                "The mode was set " + MAX_CHAIN + " times in a row by onEnter or onExit, and stays \""
                                        + state.mode + "\". Look for two modes that lead to each other."));
                return;
            }
            enter(next);
        }
    }

    private void enter(String mode) {
        if (state.entered && mode.equals(state.mode)) {
            return;
        }
        if (state.entered) {
            run(state.mode, false);
        }
        state.mode = mode;
        state.entered = true;
        run(mode, true);
    }

    private void run(String mode, boolean onEnter) {
        List<Action> current = actions;
        for (int i = 0; i < current.size(); i++) {
            Action action = current.get(i);
            if (action.onEnter() == onEnter && action.mode().equals(mode) && actions.contains(action)) {
                ClassLoader previous = ContextLoader.swapFor(action.body());
                Owner previousOwner = action.owner().enter();
                try {
                    action.body().accept(world);
                } catch (Throwable e) {
                    failures.failed(action.name(), action.agent(), e);
                } finally {
                    ContextLoader.restore(previous);
                    previousOwner.enter();
                }
                world.flush();
            }
        }
    }
}
