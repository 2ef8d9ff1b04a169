package khora.ecs.entity;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import khora.api.ecs.Entity;
import khora.api.ecs.Registration;
import khora.ecs.storage.Component;
import org.jspecify.annotations.Nullable;

/** The registered hooks. One that throws is reported, and the others and the change itself go on. */
public final class Hooks {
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
        boolean closed;

        Hook(Moment moment, @Nullable Component component, LongConsumer action) {
            this.moment = moment;
            this.component = component;
            this.action = action;
        }
    }

    /** How far the hooks of one change have got. */
    private static final class Firing {
        Moment moment = Moment.ADD;

        @Nullable
        Component component;

        long entity;
        List<Hook> hooks = List.of();
        int next;
    }

    private final Gate gate;
    private final Consumer<RuntimeException> errors;

    /** Replaced, never changed, so that a hook may add or remove hooks. */
    private List<Hook> hooks = List.of();

    /** Reused; the first {@link #depth} are under way. */
    private final List<Firing> firings = new ArrayList<>();

    private int depth;

    public Hooks(Gate gate, Consumer<RuntimeException> errors) {
        this.gate = gate;
        this.errors = errors;
    }

    public Registration add(Moment moment, @Nullable Component component, LongConsumer action) {
        Hook hook = new Hook(moment, component, action);
        hooks = new ArrayList<>(hooks);
        hooks.add(hook);
        return () -> {
            hook.closed = true;
            hooks = new ArrayList<>(hooks);
            hooks.remove(hook);
        };
    }

    boolean isEmpty() {
        return hooks.isEmpty();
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
    boolean fire(Moment moment, @Nullable Component component, long entity, Entities entities) {
        if (!has(moment, component)) {
            return false;
        }
        if (depth == firings.size()) {
            firings.add(new Firing());
        }
        Firing firing = firings.get(depth++);
        firing.moment = moment;
        firing.component = component;
        firing.entity = entity;
        firing.hooks = hooks;
        firing.next = 0;
        try {
            return drain(firing, entities);
        } finally {
            firing.hooks = List.of();
            depth--;
        }
    }

    /** Runs the rest of a removal's hooks now, because one of them is despawning the entity. Says whether any ran. */
    boolean finishRemoval(Component component, long entity, Entities entities) {
        for (int i = 0; i < depth; i++) {
            Firing firing = firings.get(i);
            if (firing.moment == Moment.REMOVE && firing.component == component && firing.entity == entity) {
                return drain(firing, entities);
            }
        }
        return false;
    }

    private boolean drain(Firing firing, Entities entities) {
        boolean ran = false;
        while (firing.next < firing.hooks.size()) {
            Hook hook = firing.hooks.get(firing.next++);
            if (hook.moment == firing.moment
                    && hook.component == firing.component
                    && !hook.closed
                    && entities.stillHas(firing.entity, firing.component)) {
                run(hook, firing.entity);
                ran = true;
            }
        }
        return ran;
    }

    /** Reports something that the hooks did, and that no one of them can be told of. */
    void report(String problem) {
        errors.accept(new IllegalStateException(problem));
    }

    private void run(Hook hook, long entity) {
        gate.enterHook();
        try {
            hook.action.accept(entity);
        } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
            String what = hook.moment.name().toLowerCase(Locale.ROOT) + " hook"
                    + (hook.component == null ? "" : " of " + hook.component);
            errors.accept(new IllegalStateException("The " + what + " failed on " + new Entity(entity) + ": " + e, e));
        } finally {
            gate.leaveHook();
        }
    }
}
