package khora.ecs.world;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import khora.api.agent.EntityHook;
import khora.api.ecs.Entity;
import khora.api.ecs.PrivateState;
import khora.api.ecs.Scope;
import khora.api.ecs.World;
import khora.api.spi.ContextLoader;
import khora.api.spi.Owner;
import khora.api.spi.Throwables;
import khora.api.spi.WorldObserver;
import khora.ecs.access.AccessContext;
import khora.ecs.access.AccessPolicy;
import khora.ecs.access.ContextScope;
import khora.ecs.access.WorldParts;
import khora.ecs.state.PrivateStatesPart;
import khora.ecs.storage.Component;
import org.jspecify.annotations.Nullable;

/**
 * Runs an agent's hooks with a scope that cannot change the world. So it makes no difference to the simulation whether
 * the agent is there, and the hooks never nest, which lets them all share one scope.
 */
final class ReadOnlyObserver implements WorldObserver {
    private record Policy(String subject) implements AccessPolicy {
        @Override
        public @Nullable String refusal(Component component, Use use) {
            return use == Use.WRITE || use == Use.WRITE_SINGLETON
                    ? subject + " writes " + component + ", but an agent's hooks are read-only. Write it in a system."
                    : null;
        }
    }

    private final World world;
    private final WorldParts parts;
    private final PrivateStatesPart privateStates;
    private final String owner;
    private final Consumer<RuntimeException> onFailure;
    private final ContextScope scope;
    private final Owner ownership;
    private final List<Runnable> restoreHooks = new ArrayList<>();
    private final List<PrivateStatesPart.Ownership> states = new ArrayList<>();

    ReadOnlyObserver(
            World world,
            WorldParts parts,
            PrivateStatesPart privateStates,
            String owner,
            Consumer<RuntimeException> onFailure) {
        this.world = world;
        this.parts = parts;
        this.privateStates = privateStates;
        this.owner = owner;
        ownership = parts.owners().current();
        this.onFailure = onFailure;
        scope = new ContextScope(new AccessContext(parts, new Policy("A hook of " + owner), this, null, null), false);
    }

    @Override
    public void onAdd(Class<? extends Record> component, EntityHook hook) {
        ownership.run(() -> world.onAdd(component, guarded("The add hook of " + owner, hook)));
    }

    @Override
    public void onRemove(Class<? extends Record> component, EntityHook hook) {
        ownership.run(() -> world.onRemove(component, guarded("The remove hook of " + owner, hook)));
    }

    @Override
    public void onDespawn(EntityHook hook) {
        ownership.run(() -> world.onDespawn(guarded("The despawn hook of " + owner, hook)));
    }

    private LongConsumer guarded(String name, EntityHook hook) {
        requireOpen();
        requireNonNull(hook, "The hook is null.");
        return entity -> {
            try {
                hook.run(scope, entity);
            } catch (Throwable e) {
                report(new IllegalStateException(
                        name + " failed on " + new Entity(entity) + ": " + Throwables.describe(e), e));
            } finally {
                scope.context().endCallback();
            }
        };
    }

    @Override
    public void onRestore(Consumer<Scope> hook) {
        requireOpen();
        requireNonNull(hook, "The hook is null.");
        Runnable call = () -> {
            ClassLoader previous = ContextLoader.swapFor(hook);
            try {
                hook.accept(scope);
            } finally {
                ContextLoader.restore(previous);
                scope.context().endCallback();
            }
        };
        ownership.run(() -> world.onRestore(() -> {
            try {
                call.run();
            } catch (Throwable e) {
                report(new IllegalStateException(
                        "The restore hook of " + owner + " failed: " + Throwables.describe(e), e));
            }
        }));
        restoreHooks.add(call);
    }

    @Override
    public void addState(String name, PrivateState state) {
        requireOpen();
        parts.guard().requireIdle("addState");
        states.add(privateStates.add(name, state, ownership, this::report));
    }

    @Override
    public void catchUp() {
        List.copyOf(restoreHooks).forEach(Runnable::run);
    }

    private void report(RuntimeException error) {
        if (error.getCause() instanceof OutOfMemoryError) {
            // A full heap is not the owner's fault. The world's handler deals with it once the change is complete.
            parts.errors().accept(error);
        } else {
            parts.errors().countRepeat();
            onFailure.accept(error);
        }
    }

    private void requireOpen() {
        if (ownership.isClosed()) {
            throw new IllegalStateException("Nothing can be added for " + owner + ", which has left.");
        }
    }

    @Override
    public void abandonStates() {
        states.forEach(PrivateStatesPart.Ownership::abandon);
        states.clear();
    }
}
