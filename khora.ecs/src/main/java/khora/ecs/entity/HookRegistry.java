package khora.ecs.entity;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import khora.api.ecs.Entity;
import khora.api.ecs.Registration;
import khora.api.spi.ContextLoader;
import khora.api.spi.Owner;
import khora.api.spi.Throwables;
import khora.ecs.storage.Component;
import org.jspecify.annotations.Nullable;

/** The registered hooks. One that throws is reported, and the others and the change itself go on. */
public final class HookRegistry {
    /** When a hook runs. */
    public enum Moment {
        ADD,
        REMOVE,
        DESPAWN
    }

    private static final class Hook {
        final Moment moment;
        final @Nullable Component component;
        final LongConsumer action;
        final @Nullable ClassLoader loader;
        final Owner owner;
        boolean closed;
        boolean muted;

        Hook(Moment moment, @Nullable Component component, LongConsumer action, Owner owner) {
            this.owner = owner;
            this.moment = moment;
            this.component = component;
            this.action = action;
            this.loader = ContextLoader.of(action);
        }
    }

    /** The progress of running the hooks for one change. */
    private static final class Dispatch {
        Moment moment = Moment.ADD;

        @Nullable
        Component component;

        long entity;
        List<Hook> hooks = List.of();
        int next;
    }

    private final MutationGuard guard;
    private final Consumer<RuntimeException> errors;

    /** Replaced, never changed, so that a hook may add or remove hooks. */
    private List<Hook> hooks = List.of();

    /** Every structural change asks, and a field answers faster than the list. */
    private boolean isEmpty = true;

    /** Reused; the first {@link #depth} are under way. */
    private final List<Dispatch> dispatches = new ArrayList<>();

    private int depth;

    public HookRegistry(MutationGuard guard, Consumer<RuntimeException> errors) {
        this.guard = guard;
        this.errors = errors;
    }

    public Registration add(Moment moment, @Nullable Component component, LongConsumer action, Owner owner) {
        if (component != null) {
            component.requireNotRelation();
        }
        Hook hook = new Hook(moment, component, action, owner);
        hooks = new ArrayList<>(hooks);
        hooks.add(hook);
        isEmpty = false;
        return owner.onClose(() -> {
            hook.closed = true;
            hooks = new ArrayList<>(hooks);
            hooks.remove(hook);
            isEmpty = hooks.isEmpty();
        });
    }

    /** Silences the present hooks of active owners until {@link #unmute}, while the world holds entities that will not last. */
    public void mute() {
        hooks.forEach(hook -> hook.muted = hook.owner.isActive());
    }

    public void unmute() {
        hooks.forEach(hook -> hook.muted = false);
    }

    boolean isEmpty() {
        return isEmpty;
    }

    boolean has(Moment moment, @Nullable Component component) {
        for (int i = 0; i < hooks.size(); i++) {
            if (hooks.get(i).moment == moment && hooks.get(i).component == component) {
                return true;
            }
        }
        return false;
    }

    /** Runs the hooks for one change for as long as the entity still qualifies. Says whether any ran. */
    boolean fire(Moment moment, @Nullable Component component, long entity, EntityOperations entities) {
        if (!has(moment, component)) {
            return false;
        }
        if (depth == dispatches.size()) {
            dispatches.add(new Dispatch());
        }
        Dispatch dispatch = dispatches.get(depth++);
        dispatch.moment = moment;
        dispatch.component = component;
        dispatch.entity = entity;
        dispatch.hooks = hooks;
        dispatch.next = 0;
        try {
            return drain(dispatch, entities);
        } finally {
            dispatch.hooks = List.of();
            depth--;
        }
    }

    /** Runs the rest of a removal's hooks now, because one of them is despawning the entity. Says whether any ran. */
    boolean finishRemoval(Component component, long entity, EntityOperations entities) {
        for (int i = 0; i < depth; i++) {
            Dispatch dispatch = dispatches.get(i);
            if (dispatch.moment == Moment.REMOVE && dispatch.component == component && dispatch.entity == entity) {
                return drain(dispatch, entities);
            }
        }
        return false;
    }

    private boolean drain(Dispatch dispatch, EntityOperations entities) {
        boolean ran = false;
        while (dispatch.next < dispatch.hooks.size()) {
            Hook hook = dispatch.hooks.get(dispatch.next++);
            if (hook.moment == dispatch.moment
                    && hook.component == dispatch.component
                    && !hook.closed
                    && !hook.muted
                    && hook.owner.isActive()
                    && entities.stillHas(dispatch.entity, dispatch.component)) {
                Owner previous = hook.owner.enter();
                try {
                    run(hook, dispatch.entity);
                } finally {
                    previous.enter();
                }
                ran = true;
            }
        }
        return ran;
    }

    /** Reports a problem that the hooks caused together, and that cannot be thrown to any one of them. */
    void report(String problem) {
        errors.accept(new IllegalStateException(problem));
    }

    private void run(Hook hook, long entity) {
        guard.enterHook();
        ClassLoader previous = ContextLoader.swap(hook.loader);
        try {
            hook.action.accept(entity);
        } catch (Throwable e) {
            String what = hook.moment.name().toLowerCase(Locale.ROOT) + " hook"
                    + (hook.component == null ? "" : " of " + hook.component);
            errors.accept(new IllegalStateException(
                    "The " + what + " failed on " + new Entity(entity) + ": " + Throwables.describe(e), e));
        } finally {
            ContextLoader.restore(previous);
            guard.leaveHook();
        }
    }
}
