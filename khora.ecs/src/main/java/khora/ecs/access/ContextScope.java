package khora.ecs.access;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import khora.api.ecs.ByEntityType;
import khora.api.ecs.Column;
import khora.api.ecs.Commands;
import khora.api.ecs.ComponentType;
import khora.api.ecs.Entity;
import khora.api.ecs.Links;
import khora.api.ecs.Lookup;
import khora.api.ecs.Scope;
import khora.api.generated.ByEntityBinding;
import khora.ecs.access.AccessPolicy.Use;
import khora.ecs.entity.Hierarchy;
import khora.ecs.storage.Component;
import khora.ecs.storage.ComponentRegistry;
import khora.ecs.storage.EntityIndex;
import khora.ecs.storage.PageColumn;
import khora.ecs.storage.ProvisionalIds;
import org.jspecify.annotations.Nullable;

/**
 * A scope that checks each access against an {@link AccessContext}. The world, blocks and the scopes of flows all
 * extend or use it.
 */
public class ContextScope implements Scope {
    protected final AccessContext context;
    protected final WorldParts parts;
    protected final ComponentRegistry components;
    protected final @Nullable MisuseChecks checks;
    private final boolean isWorld;

    /** The reusable state of the queries that have been run in this scope. */
    private final List<Object> attachments = new ArrayList<>();

    private final @Nullable UntrackedReads untrackedReads;

    /** Creates the scope of callbacks or, with {@code isWorld}, the world itself. */
    public ContextScope(AccessContext context, boolean isWorld) {
        this.isWorld = isWorld;
        this.checks = context.parts().checks();
        this.context = context;
        this.parts = context.parts();
        this.components = parts.store().components();
        this.untrackedReads = context.policy().untrackedReads();
    }

    public final AccessContext context() {
        return context;
    }

    public final List<Object> attachments() {
        return attachments;
    }

    /** Returns a handle's id. In the checked mode, it must not be another world's handle. */
    protected final long idOf(Entity entity) {
        return context.idOf(entity);
    }

    protected final Entity handle(long id) {
        return checks == null ? new Entity(id) : checks.newHandle(id);
    }

    @Override
    public final int entityCount() {
        if (untrackedReads != null) {
            untrackedReads.noteEntityCount();
        }
        return parts.store().entityIndex().alive();
    }

    @Override
    public final long step() {
        if (untrackedReads != null) {
            untrackedReads.noteStep();
        }
        return parts.steps().get();
    }

    @Override
    public final boolean isAlive(long entity) {
        if (untrackedReads != null) {
            untrackedReads.noteEntity(entity);
        }
        return parts.entities().isAlive(entity);
    }

    @Override
    public final boolean isAlive(Entity entity) {
        return isAlive(idOf(entity));
    }

    @Override
    public final boolean isEnabled(Entity entity) {
        return isEnabled(idOf(entity));
    }

    @Override
    public final boolean isEnabled(long entity) {
        return isAlive(entity) && !parts.store().has(entity, components.disabled());
    }

    @Override
    public final boolean has(long entity, Class<? extends Record> type) {
        Component component = components.of(type);
        context.policy().observe(component.domain());
        return parts.store().has(entity, component);
    }

    @Override
    public final boolean has(Entity entity, Class<? extends Record> type) {
        return has(idOf(entity), type);
    }

    @Override
    public final <T extends Record> T get(long entity, Class<T> type) {
        return type.cast(ByValue.get(context, entity, type));
    }

    @Override
    public final <T extends Record> T get(Entity entity, Class<T> type) {
        return get(idOf(entity), type);
    }

    @Override
    public void set(long entity, Record value) {
        ByValue.set(context, entity, value);
    }

    @Override
    public final void set(Entity entity, Record value) {
        set(idOf(entity), value);
    }

    @Override
    @SuppressWarnings("unchecked") // The component was found by the same type.
    public final <C extends Column<?>> Lookup<C> lookup(ComponentType<?, C> type) {
        return (Lookup<C>) context.access(components.of(type)).newLookup(isWorld);
    }

    @Override
    public final <A> A byEntity(ByEntityType<A> type) {
        return context.access(components.of(type.component())).accessor((ByEntityBinding<A>) type);
    }

    @Override
    @SuppressWarnings("unchecked") // The relation was found by the same type.
    public final <C extends Column<?>> Links<C> links(ComponentType<?, C> relation) {
        Component component = components.of(relation);
        component.requireRelation();
        return (Links<C>) context.access(component).links();
    }

    @Override
    public final String name(long entity) {
        context.policy().observe(parts.names().component().domain());
        return parts.names().of(entity);
    }

    @Override
    public final String name(Entity entity) {
        return name(idOf(entity));
    }

    @Override
    public final RandomGenerator random(String purpose, Entity entity) {
        return random(purpose, idOf(entity));
    }

    @Override
    public final RandomGenerator random(String purpose, long entity) {
        if (context.isWorld()) {
            parts.guard().requireDirect("random");
        }
        if (Entity.isProvisional(entity)) {
            throw ProvisionalIds.misuse();
        }
        return context.random.start(parts.seed().value, step(), entity, purpose);
    }

    @Override
    public final boolean hasSingleton(Class<? extends Record> type) {
        Component component = components.of(type);
        context.policy().observe(component.domain());
        return component.singleton() != null;
    }

    @Override
    public final <T extends Record> T singleton(Class<T> type) {
        return type.cast(singletonColumn(components.of(type), Use.READ_SINGLETON)
                .reader()
                .get(0));
    }

    @Override
    public void setSingleton(Record value) {
        Component component = components.of(value.getClass());
        if (context.isWorld() && component.singleton() == null) {
            context.require(component, Use.WRITE_SINGLETON);
            component.checkAlways(value);
            component.createSingleton();
        }
        singletonColumn(component, Use.WRITE_SINGLETON).store(0, value);
    }

    @Override
    @SuppressWarnings("unchecked") // The component was found by the same type.
    public final <C extends Column<?>> C readSingleton(ComponentType<?, C> type) {
        PageColumn column = singletonColumn(components.of(type), Use.READ_SINGLETON);
        return (C) (checks == null ? column.reader() : checks.singleton(column, false, context, isWorld));
    }

    @Override
    @SuppressWarnings("unchecked") // The component was found by the same type.
    public final <C extends Column<?>> C writeSingleton(ComponentType<?, C> type) {
        PageColumn column = singletonColumn(components.of(type), Use.WRITE_SINGLETON);
        return (C) (checks == null ? column.writer() : checks.singleton(column, true, context, isWorld));
    }

    private PageColumn singletonColumn(Component component, Use use) {
        context.require(component, use);
        PageColumn column = component.singleton();
        if (column == null) {
            throw new IllegalStateException(
                    "The world has no " + component + " singleton. Create it with World.setSingleton.");
        }
        if (use == Use.WRITE_SINGLETON) {
            component.domain().bump();
        }
        return column;
    }

    @Override
    public final long parent(long entity) {
        return idAt(hierarchy(entity).parent(EntityIndex.index(entity)));
    }

    @Override
    public final Entity parent(Entity entity) {
        return handle(parent(idOf(entity)));
    }

    @Override
    public final List<Entity> children(Entity entity) {
        return Scope.super.children(new Entity(idOf(entity)));
    }

    @Override
    public final long firstChild(long entity) {
        return idAt(hierarchy(entity).firstChild(EntityIndex.index(entity)));
    }

    @Override
    public final long nextSibling(long entity) {
        return idAt(hierarchy(entity).nextSibling(EntityIndex.index(entity)));
    }

    private Hierarchy hierarchy(long entity) {
        context.policy().observe(parts.entities().hierarchyDomain());
        parts.entities().require(entity, "find", "its relatives");
        return parts.entities().hierarchy();
    }

    private long idAt(int index) {
        return index == Hierarchy.NONE
                ? Entity.NO_ID
                : parts.store().entityIndex().idAt(index);
    }

    @Override
    public Commands commands() {
        if (context.isWorld()) {
            parts.guard().requireDirect("commands()");
        }
        if (context.policy().isAmortised()) {
            throw new IllegalStateException(context.policy().subject()
                    + " is amortised, so timing decides which of its blocks run, and it has no commands. Issue them in"
                    + " a system that always runs.");
        }
        return context.commands();
    }
}
