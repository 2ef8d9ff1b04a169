package khora.ecs.access;

import java.util.ArrayList;
import java.util.List;
import khora.api.ecs.Column;
import khora.api.ecs.Commands;
import khora.api.ecs.ComponentType;
import khora.api.ecs.Entity;
import khora.api.ecs.Lookup;
import khora.api.ecs.Scope;
import khora.ecs.access.Permit.Use;
import khora.ecs.entity.Hierarchy;
import khora.ecs.storage.Cells;
import khora.ecs.storage.Component;
import khora.ecs.storage.Components;
import khora.ecs.storage.Directory;
import org.jspecify.annotations.Nullable;

/** A scope that does what its {@link Visitor} may. The world, blocks and flows' scopes are all one. */
public class VisitorScope implements Scope {
    protected final Visitor visitor;
    protected final Core core;
    protected final Components components;

    /** What queries that were run in this scope keep for their next run. */
    private final List<Object> attachments = new ArrayList<>();

    private final @Nullable Observations observations;

    public VisitorScope(Visitor visitor) {
        this.visitor = visitor;
        this.core = visitor.core();
        this.components = core.store().components();
        this.observations = visitor.permit().observations();
    }

    public final Visitor visitor() {
        return visitor;
    }

    public final List<Object> attachments() {
        return attachments;
    }

    @Override
    public final int entityCount() {
        if (observations != null) {
            observations.noteEntityCount();
        }
        return core.store().directory().alive();
    }

    @Override
    public final long step() {
        if (observations != null) {
            observations.noteStep();
        }
        return core.steps().get();
    }

    @Override
    public final boolean isAlive(long entity) {
        if (observations != null) {
            observations.noteEntity(entity);
        }
        return core.entities().isAlive(entity);
    }

    @Override
    public final boolean isEnabled(long entity) {
        return isAlive(entity) && !core.store().has(entity, components.disabled());
    }

    @Override
    public final boolean has(long entity, Class<? extends Record> type) {
        Component component = components.of(type);
        visitor.permit().observe(component.domain());
        return core.store().has(entity, component);
    }

    @Override
    public final <T extends Record> T get(long entity, Class<T> type) {
        Component component = components.of(type);
        Cursor<?> cursor = visitor.ownCursor(component);
        int row = require(cursor, entity, component, "get");
        return type.cast(cursor.read().get(row));
    }

    @Override
    @SuppressWarnings("unchecked") // The component was found by the record's class.
    public final void set(long entity, Record value) {
        Component component = components.of(value.getClass());
        Cursor<?> cursor = visitor.ownCursor(component);
        int row = require(cursor, entity, component, "set");
        ((Column<Record>) cursor.write()).set(row, value);
    }

    private int require(Cursor<?> cursor, long entity, Component component, String verb) {
        int row = cursor.find(entity);
        if (row == Lookup.ABSENT) {
            core.entities().require(entity, verb, component);
            throw new IllegalArgumentException("Cannot " + verb + " " + component + ": " + new Entity(entity)
                    + " does not have it. Add it first, or check with has.");
        }
        return row;
    }

    @Override
    @SuppressWarnings("unchecked") // The component was found by the same type.
    public final <C extends Column<?>> Lookup<C> lookup(ComponentType<?, C> type) {
        return (Lookup<C>) visitor.cursor(components.of(type));
    }

    @Override
    public final boolean hasSingleton(Class<? extends Record> type) {
        Component component = components.of(type);
        visitor.permit().observe(component.domain());
        return component.singleton() != null;
    }

    @Override
    public final <T extends Record> T singleton(Class<T> type) {
        return type.cast(
                singletonCells(components.of(type), Use.READ_SINGLETON).reader().get(0));
    }

    @Override
    public final void setSingleton(Record value) {
        Component component = components.of(value.getClass());
        if (visitor.isWorld() && component.singleton() == null) {
            visitor.require(component, Use.WRITE_SINGLETON);
            component.check(value);
            component.createSingleton();
        }
        singletonCells(component, Use.WRITE_SINGLETON).store(0, value);
    }

    @Override
    @SuppressWarnings("unchecked") // The component was found by the same type.
    public final <C extends Column<?>> C readSingleton(ComponentType<?, C> type) {
        return (C) singletonCells(components.of(type), Use.READ_SINGLETON).reader();
    }

    @Override
    @SuppressWarnings("unchecked") // The component was found by the same type.
    public final <C extends Column<?>> C writeSingleton(ComponentType<?, C> type) {
        return (C) singletonCells(components.of(type), Use.WRITE_SINGLETON).writer();
    }

    private Cells singletonCells(Component component, Use use) {
        visitor.require(component, use);
        Cells cells = component.singleton();
        if (cells == null) {
            throw new IllegalStateException(
                    "The world has no " + component + " singleton. Create it with World.setSingleton.");
        }
        if (use == Use.WRITE_SINGLETON) {
            component.domain().bump();
        }
        return cells;
    }

    @Override
    public final long parent(long entity) {
        return idOf(hierarchy(entity).parent(Directory.index(entity)));
    }

    @Override
    public final long firstChild(long entity) {
        return idOf(hierarchy(entity).firstChild(Directory.index(entity)));
    }

    @Override
    public final long nextSibling(long entity) {
        return idOf(hierarchy(entity).nextSibling(Directory.index(entity)));
    }

    private Hierarchy hierarchy(long entity) {
        visitor.permit().observe(core.entities().hierarchyDomain());
        core.entities().require(entity, "find", "its relatives");
        return core.entities().hierarchy();
    }

    private long idOf(int index) {
        return index == Hierarchy.NONE ? Entity.NO_ID : core.store().directory().idAt(index);
    }

    @Override
    public final Commands commands() {
        if (visitor.isWorld()) {
            core.gate().requireDirect("commands()");
        }
        return visitor.commands();
    }
}
