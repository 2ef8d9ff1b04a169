package khora.ecs.world;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.function.Consumer;
import khora.api.ecs.Block;
import khora.api.ecs.Commands;
import khora.api.ecs.Entity;
import khora.api.ecs.SaveException;
import khora.api.ecs.Snapshot;
import khora.api.ecs.Template;
import khora.ecs.access.MisuseChecks;
import khora.ecs.access.WorldParts;
import khora.ecs.command.HandleCommands;
import khora.ecs.packing.PackingPolicy;

/**
 * A world in the checked mode. It adds one check to those of the parts underneath: that no two threads use it at once.
 * The second thread is refused before it has changed anything.
 */
public final class CheckedWorld extends ArchetypeWorld {
    private final MisuseChecks oneThread;

    public CheckedWorld(WorldParts parts, PackingPolicy packing, long maxSaveBytes) {
        super(parts, packing, maxSaveBytes);
        oneThread = requireNonNull(parts.checks());
        onRestore(oneThread::noteRestore);
    }

    @Override
    public Entity spawn(Record... values) {
        return oneThread.call("spawn", () -> super.spawn(values));
    }

    @Override
    public long spawn(Template template) {
        return oneThread.call("spawn", () -> super.spawn(template));
    }

    @Override
    public void spawn(Template template, int count, Consumer<Block> init) {
        oneThread.run("spawn", () -> super.spawn(template, count, init));
    }

    @Override
    public long clone(long entity) {
        return oneThread.call("clone", () -> super.clone(entity));
    }

    @Override
    public boolean despawn(long entity) {
        return oneThread.call("despawn", () -> super.despawn(entity));
    }

    @Override
    public void add(long entity, Record value) {
        oneThread.run("add", () -> super.add(entity, value));
    }

    @Override
    public boolean remove(long entity, Class<? extends Record> component) {
        return oneThread.call("remove", () -> super.remove(entity, component));
    }

    @Override
    public void set(long entity, Record value) {
        oneThread.run("set", () -> super.set(entity, value));
    }

    @Override
    public void setEnabled(long entity, boolean enabled) {
        oneThread.run("setEnabled", () -> super.setEnabled(entity, enabled));
    }

    @Override
    public void setParent(long child, long parent) {
        oneThread.run("setParent", () -> super.setParent(child, parent));
    }

    @Override
    public void link(long source, long target, Record value) {
        oneThread.run("link", () -> super.link(source, target, value));
    }

    @Override
    public boolean unlink(long source, long target, Class<? extends Record> relation) {
        return oneThread.call("unlink", () -> super.unlink(source, target, relation));
    }

    @Override
    public void setSingleton(Record value) {
        oneThread.run("setSingleton", () -> super.setSingleton(value));
    }

    @Override
    public void send(Record event) {
        oneThread.run("send", () -> super.send(event));
    }

    @Override
    public Commands commands() {
        return new CheckedCommands((HandleCommands) super.commands(), oneThread);
    }

    @Override
    public void flush() {
        oneThread.run("flush", () -> super.flush());
    }

    @Override
    public void maintain() {
        oneThread.run("maintain", () -> super.maintain());
    }

    @Override
    public long stateHash() {
        return oneThread.call("stateHash", () -> super.stateHash());
    }

    @Override
    public void snapshot(Snapshot into) {
        oneThread.run("snapshot", () -> super.snapshot(into));
    }

    @Override
    public void restore(Snapshot snapshot) {
        oneThread.run("restore", () -> super.restore(snapshot));
    }

    @Override
    public void save(Path file) throws SaveException {
        oneThread.run("save", () -> super.save(file));
    }

    @Override
    public void load(Path file) throws SaveException {
        oneThread.run("load", () -> super.load(file));
        oneThread.noteLoad();
    }
}
