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

        Hook(Moment moment, @Nullable Component component, LongConsumer action) {
            this.moment = moment;
            this.component = component;
            this.action = action;
        }
    }

    private final Gate gate;
    private final Consumer<RuntimeException> errors;

    /** Replaced, never changed, so that a hook may add or remove hooks. */
    private List<Hook> hooks = List.of();

    public Hooks(Gate gate, Consumer<RuntimeException> errors) {
        this.gate = gate;
        this.errors = errors;
    }

    public Registration add(Moment moment, @Nullable Component component, LongConsumer action) {
        Hook hook = new Hook(moment, component, action);
        hooks = new ArrayList<>(hooks);
        hooks.add(hook);
        return () -> {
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

    /** Runs the hooks for one change for as long as the entity still qualifies. */
    void fire(Moment moment, @Nullable Component component, long entity, Entities entities) {
        List<Hook> current = hooks;
        for (int i = 0; i < current.size(); i++) {
            Hook hook = current.get(i);
            if (hook.moment == moment && hook.component == component && entities.stillHas(entity, component)) {
                run(hook, entity);
            }
        }
    }

    private void run(Hook hook, long entity) {
        gate.enterHook();
        try {
            hook.action.accept(entity);
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            String what = hook.moment.name().toLowerCase(Locale.ROOT) + " hook"
                    + (hook.component == null ? "" : " of " + hook.component);
            errors.accept(new IllegalStateException("The " + what + " failed on " + new Entity(entity) + ": " + e, e));
        } finally {
            gate.leaveHook();
        }
    }
}
