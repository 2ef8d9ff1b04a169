package khora.ecs.world;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import khora.api.ecs.Block;
import khora.api.ecs.Codec;
import khora.api.ecs.Column;
import khora.api.ecs.ComponentType;
import khora.api.ecs.Entity;
import khora.api.ecs.EventReader;
import khora.api.ecs.Flow;
import khora.api.ecs.QueryBuilder;
import khora.api.ecs.Registration;
import khora.api.ecs.SaveException;
import khora.api.ecs.Snapshot;
import khora.api.ecs.Template;
import khora.api.ecs.World;
import khora.api.layout.Layout;
import khora.api.layout.LayoutAdvice;
import khora.api.spi.HostedWorld;
import khora.api.spi.LayoutKeeper;
import khora.api.spi.PendingSave;
import khora.api.spi.SystemHost;
import khora.api.spi.TypeSwap;
import khora.api.spi.UsageBoard;
import khora.ecs.access.Core;
import khora.ecs.access.Permit;
import khora.ecs.access.Visitor;
import khora.ecs.access.VisitorScope;
import khora.ecs.entity.Gate;
import khora.ecs.entity.Hooks.Moment;
import khora.ecs.entity.Prefab;
import khora.ecs.flow.Flows;
import khora.ecs.layout.Census;
import khora.ecs.layout.Layouts;
import khora.ecs.layout.Repacker;
import khora.ecs.packing.Packer;
import khora.ecs.packing.PackingPolicy;
import khora.ecs.query.BatchSpawn;
import khora.ecs.query.QueryTerms;
import khora.ecs.save.SaveFile;
import khora.ecs.snapshot.StateHash;
import khora.ecs.snapshot.WorldImage;
import khora.ecs.storage.Domain;
import khora.ecs.storage.Handover;
import khora.ecs.system.Ports;

/** The world. */
public final class ArchetypeWorld extends VisitorScope implements World, HostedWorld {
    private final Gate gate;
    private final Flows flows;
    private final Packer packer;
    private final Ports ports;
    private final Census census;
    private final Repacker repacker;
    private final long maxSaveBytes;

    public ArchetypeWorld(Core core, PackingPolicy packing, long maxSaveBytes) {
        super(new Visitor(core, Permit.EVERYTHING, core, core.fence().commands(), null));
        this.gate = core.gate();
        this.flows = new Flows(core);
        this.packer = new Packer(core.store(), packing);
        this.ports = new Ports(core);
        this.census = new Census(components);
        this.repacker = new Repacker(components, census, gate);
        this.maxSaveBytes = maxSaveBytes;
    }

    @Override
    public SystemHost systemHost() {
        return ports;
    }

    @Override
    public UsageBoard usage() {
        components.noteSweeps();
        return census;
    }

    @Override
    public LayoutKeeper layoutKeeper() {
        return repacker;
    }

    @Override
    public Map<String, LayoutAdvice> layoutAdvice() {
        return census.advice();
    }

    @Override
    public TypeSwap swapTypes(Predicate<Class<?>> leaving, Predicate<Class<?>> arriving, List<Class<?>> components) {
        gate.requireIdle("Swapping a plugin's types");
        core.fence().flush();
        return new Handover(core.store(), leaving, arriving, components, flows::forget);
    }

    @Override
    public Entity spawn(Record... values) {
        gate.requireStructural("spawn");
        return new Entity(core.spawner().spawn(values));
    }

    @Override
    public long spawn(Template template) {
        gate.requireStructural("spawn");
        return core.spawner().spawn(Prefab.of(template, core.store()));
    }

    @Override
    public void spawn(Template template, int count, Consumer<Block> init) {
        gate.requireStructural("spawn");
        BatchSpawn.run(visitor, Prefab.of(template, core.store()), count, init);
    }

    @Override
    public Template template(Record... values) {
        gate.requireDirect("template");
        return core.spawner().prefab(values);
    }

    @Override
    public long clone(long entity) {
        gate.requireStructural("clone");
        return core.spawner().copy(entity);
    }

    @Override
    public boolean despawn(long entity) {
        gate.requireStructural("despawn");
        return core.entities().despawn(entity);
    }

    @Override
    public void add(long entity, Record value) {
        gate.requireStructural("add");
        core.entities().add(entity, components.of(value.getClass()), value);
    }

    @Override
    public boolean remove(long entity, Class<? extends Record> component) {
        gate.requireStructural("remove");
        return core.entities().remove(entity, components.of(component));
    }

    @Override
    public List<Record> components(long entity) {
        gate.requireDirect("components");
        return core.entities().valuesOf(entity);
    }

    @Override
    public void setEnabled(long entity, boolean enabled) {
        gate.requireStructural("setEnabled");
        core.entities().setEnabled(entity, enabled);
    }

    @Override
    public void setParent(long child, long parent) {
        gate.requireStructural("setParent");
        core.entities().setParent(child, parent);
    }

    @Override
    public boolean removeSingleton(Class<? extends Record> component) {
        gate.requireDirect("removeSingleton");
        return components.of(component).removeSingleton();
    }

    @Override
    public QueryBuilder query() {
        return new QueryTerms(visitor);
    }

    @Override
    public void flush() {
        gate.requireStructural("flush");
        core.fence().flush();
    }

    @Override
    public long skippedCommands() {
        return core.fence().skipped();
    }

    @Override
    public Registration onAdd(Class<? extends Record> component, LongConsumer hook) {
        gate.requireDirect("onAdd");
        return core.hooks().add(Moment.ADD, components.of(component), hook);
    }

    @Override
    public Registration onRemove(Class<? extends Record> component, LongConsumer hook) {
        gate.requireDirect("onRemove");
        return core.hooks().add(Moment.REMOVE, components.of(component), hook);
    }

    @Override
    public Registration onDespawn(LongConsumer hook) {
        gate.requireDirect("onDespawn");
        return core.hooks().add(Moment.DESPAWN, null, hook);
    }

    @Override
    public void send(Record event) {
        gate.requireDirect("send");
        core.events().log(components.of(event.getClass())).send(event);
    }

    @Override
    public <T extends Record, C extends Column<T>> EventReader<T, C> reader(String name, ComponentType<T, C> type) {
        gate.requireDirect("reader");
        return core.events().log(components.of(type)).open(name);
    }

    @Override
    public long epoch(String domain) {
        gate.requireDirect("epoch");
        Domain found = components.domain(domain);
        return gate.isIterating() ? found.epochMidWrite() : found.epoch();
    }

    @Override
    public Registration addFlow(Flow<?> flow) {
        return flows.add(flow);
    }

    @Override
    public void publishViews() {
        flows.publish();
    }

    @Override
    public <V> List<V> views(Class<V> type) {
        return flows.views(type);
    }

    @Override
    public void group(Class<?>... members) {
        gate.requireIdle("group");
        core.store()
                .archetypes()
                .addGroup(Stream.of(members).map(components::of).toList());
        packer.reconsider();
    }

    @Override
    public void maintain() {
        gate.requireIdle("maintain");
        packer.maintain();
        census.endFrame();
    }

    @Override
    public void pack() {
        gate.requireIdle("pack");
        packer.packAll();
    }

    @Override
    public void advanceStep() {
        gate.requireDirect("advanceStep");
        core.steps().set(step() + 1);
    }

    @Override
    public void setLayout(Class<? extends Record> component, Layout layout) {
        gate.requireIdle("setLayout");
        Layouts.set(components.of(component), layout);
    }

    @Override
    public int setDefaultLayout(Layout layout) {
        gate.requireIdle("setDefaultLayout");
        return components.setDefaultLayout(Layouts.concrete(layout));
    }

    @Override
    public Map<String, Layout> layouts() {
        return Layouts.list(components);
    }

    @Override
    public long stateHash() {
        gate.requireDirect("stateHash");
        return StateHash.of(core);
    }

    @Override
    public Snapshot snapshot() {
        Snapshot snapshot = new WorldImage(core);
        snapshot(snapshot);
        return snapshot;
    }

    @Override
    public void snapshot(Snapshot into) {
        gate.requireIdle("snapshot");
        WorldImage image = WorldImage.of(into, core);
        core.fence().flush();
        image.capture();
    }

    @Override
    public void restore(Snapshot snapshot) {
        gate.requireIdle("restore");
        WorldImage.of(snapshot, core).restore();
    }

    @Override
    public <T> void setCodec(Class<T> type, Codec<T> codec) {
        gate.requireDirect("setCodec");
        core.store().codecs().set(type, codec);
    }

    @Override
    public void save(Path file) throws SaveException {
        gate.requireIdle("save");
        core.fence().flush();
        new SaveFile(file, maxSaveBytes).save(core);
    }

    @Override
    public PendingSave draftSave(Path file) throws SaveException {
        gate.requireIdle("save");
        core.fence().flush();
        return new SaveFile(file, maxSaveBytes).draft(core);
    }

    @Override
    public void load(Path file) throws SaveException {
        gate.requireIdle("load");
        new SaveFile(file, maxSaveBytes).load(core);
    }

    @Override
    public void close() {
        gate.close();
        components.releaseFolds();
    }
}
