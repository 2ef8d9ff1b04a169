package khora.ecs.world;

import khora.api.ecs.Column;
import khora.api.ecs.ComponentType;
import khora.api.ecs.Entity;
import khora.api.ecs.Template;
import khora.ecs.access.MisuseChecks;
import khora.ecs.command.HandleCommands;

/** The world's own commands in the checked mode, which refuse a thread while another is using the world. */
record CheckedCommands(HandleCommands commands, MisuseChecks checks) implements HandleCommands {
    @Override
    public long idOf(Entity entity) {
        return commands.idOf(entity);
    }

    @Override
    public long spawn(Record... components) {
        return checks.call("commands().spawn", () -> commands.spawn(components));
    }

    @Override
    public long spawn(Template template) {
        return checks.call("commands().spawn", () -> commands.spawn(template));
    }

    @Override
    public void despawn(long entity) {
        checks.run("commands().despawn", () -> commands.despawn(entity));
    }

    @Override
    public void add(long entity, Record value) {
        checks.run("commands().add", () -> commands.add(entity, value));
    }

    @Override
    public <C extends Column<?>> C add(long entity, ComponentType<?, C> type) {
        return checks.call("commands().add", () -> commands.add(entity, type));
    }

    @Override
    public void remove(long entity, Class<? extends Record> component) {
        checks.run("commands().remove", () -> commands.remove(entity, component));
    }

    @Override
    public void setEnabled(long entity, boolean enabled) {
        checks.run("commands().setEnabled", () -> commands.setEnabled(entity, enabled));
    }

    @Override
    public void setParent(long child, long parent) {
        checks.run("commands().setParent", () -> commands.setParent(child, parent));
    }

    @Override
    public void link(long source, long target, Record value) {
        checks.run("commands().link", () -> commands.link(source, target, value));
    }

    @Override
    public <C extends Column<?>> C link(long source, long target, ComponentType<?, C> relation) {
        return checks.call("commands().link", () -> commands.link(source, target, relation));
    }

    @Override
    public void unlink(long source, long target, Class<? extends Record> relation) {
        checks.run("commands().unlink", () -> commands.unlink(source, target, relation));
    }

    @Override
    public void setName(long entity, String name) {
        checks.run("commands().setName", () -> commands.setName(entity, name));
    }

    @Override
    public void send(Record event) {
        checks.run("commands().send", () -> commands.send(event));
    }

    @Override
    public <C extends Column<?>> C send(ComponentType<?, C> type) {
        return checks.call("commands().send", () -> commands.send(type));
    }

    @Override
    public void reserve(int count) {
        checks.run("commands().reserve", () -> commands.reserve(count));
    }

    @Override
    public void reserve(ComponentType<?, ?> type, int values) {
        checks.run("commands().reserve", () -> commands.reserve(type, values));
    }
}
