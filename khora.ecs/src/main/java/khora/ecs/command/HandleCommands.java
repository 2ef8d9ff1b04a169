package khora.ecs.command;

import khora.api.ecs.Column;
import khora.api.ecs.Commands;
import khora.api.ecs.ComponentType;
import khora.api.ecs.Entity;

/** Commands whose overloads for handles all pass through one method, where the checked mode can refuse a foreign one. */
public interface HandleCommands extends Commands {
    long idOf(Entity entity);

    @Override
    default void despawn(Entity entity) {
        despawn(idOf(entity));
    }

    @Override
    default void add(Entity entity, Record value) {
        add(idOf(entity), value);
    }

    @Override
    default <C extends Column<?>> C add(Entity entity, ComponentType<?, C> type) {
        return add(idOf(entity), type);
    }

    @Override
    default void remove(Entity entity, Class<? extends Record> component) {
        remove(idOf(entity), component);
    }

    @Override
    default void setEnabled(Entity entity, boolean enabled) {
        setEnabled(idOf(entity), enabled);
    }

    @Override
    default void setParent(Entity child, Entity parent) {
        setParent(idOf(child), idOf(parent));
    }

    @Override
    default void link(Entity source, Entity target, Record value) {
        link(idOf(source), idOf(target), value);
    }

    @Override
    default void unlink(Entity source, Entity target, Class<? extends Record> relation) {
        unlink(idOf(source), idOf(target), relation);
    }

    @Override
    default void setName(Entity entity, String name) {
        setName(idOf(entity), name);
    }
}
