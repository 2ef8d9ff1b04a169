package khora.ecs.world;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
import khora.api.ecs.PrivateState;
import khora.api.ecs.QueryBuilder;
import khora.api.ecs.Registration;
import khora.api.ecs.SaveException;
import khora.api.ecs.Snapshot;
import khora.api.ecs.Template;
import khora.api.ecs.World;
import khora.api.layout.Layout;
import khora.api.layout.LayoutAdvice;
import khora.api.spi.EventReplay;
import khora.api.spi.HostedWorld;
import khora.api.spi.LayoutControl;
import khora.api.spi.Owners;
import khora.api.spi.PendingSave;
import khora.api.spi.SaveInterceptor;
import khora.api.spi.ScheduleState;
import khora.api.spi.SimulationRules;
import khora.api.spi.SystemHost;
import khora.api.spi.TypeSwap;
import khora.api.spi.UsageExchange;
import khora.api.spi.WorldBrowser;
import khora.api.spi.WorldObserver;
import khora.api.spi.WorldReload;
import khora.ecs.access.AccessContext;
import khora.ecs.access.AccessPolicy;
import khora.ecs.access.ContextScope;
import khora.ecs.access.WorldParts;
import khora.ecs.entity.EntityCopier;
import khora.ecs.entity.ErrorReporter;
import khora.ecs.entity.HookRegistry.Moment;
import khora.ecs.entity.MutationGuard;
import khora.ecs.entity.Prefab;
import khora.ecs.flow.FlowRegistry;
import khora.ecs.inspect.Browser;
import khora.ecs.layout.Layouts;
import khora.ecs.layout.UsagePublisher;
import khora.ecs.layout.WorldLayoutControl;
import khora.ecs.packing.Packer;
import khora.ecs.packing.PackingPolicy;
import khora.ecs.query.BatchSpawn;
import khora.ecs.query.CachedQueryBuilder;
import khora.ecs.save.SaveFile;
import khora.ecs.state.BackgroundSaver;
import khora.ecs.state.WorldState;
import khora.ecs.storage.Component;
import khora.ecs.storage.Domain;
import khora.ecs.swap.TypeSwapper;
import khora.ecs.swap.WorldReloader;
import khora.ecs.system.SystemBindings;
import org.jspecify.annotations.Nullable;

/**
 * Implements the world. Each method checks with the {@link MutationGuard} that the call is allowed now, and passes it
 * to the part that does the work.
 */
public sealed class ArchetypeWorld extends ContextScope implements World, HostedWorld permits CheckedWorld {
    private final ErrorReporter errors;
    private final MutationGuard guard;
    private final FlowRegistry flows;
    private final Packer packer;
    private final SystemBindings systems;
    private final UsagePublisher usagePublisher;
    private final WorldLayoutControl layoutControl;
    private final WorldState state;
    private final BackgroundSaver saver;
    private final long maxSaveBytes;
    private @Nullable Browser browser;
    private SaveInterceptor interceptor = SaveInterceptor.NONE;

    public ArchetypeWorld(WorldParts parts, PackingPolicy packing, long maxSaveBytes) {
        super(
                new AccessContext(
                        parts, AccessPolicy.EVERYTHING, parts, parts.fence().commands(), null),
                true);
        this.guard = parts.guard();
        this.errors = parts.errors();
        this.flows = new FlowRegistry(parts);
        this.packer = new Packer(parts.store(), packing);
        this.state = new WorldState(parts);
        this.saver = new BackgroundSaver(state, parts.store().codecs());
        this.systems = new SystemBindings(parts, state.schedules());
        this.usagePublisher = new UsagePublisher(components, parts.statistics());
        this.layoutControl = new WorldLayoutControl(components, usagePublisher, guard);
        this.maxSaveBytes = maxSaveBytes;
    }

    @Override
    public SystemHost systemHost() {
        return systems;
    }

    @Override
    public UsageExchange usage() {
        parts.statistics().profileLoops();
        return usagePublisher;
    }

    @Override
    public WorldBrowser browser() {
        if (browser == null) {
            browser = new Browser(parts, state);
        }
        return browser;
    }

    @Override
    public long sumOfEpochs() {
        return components.sumOfEpochs();
    }

    @Override
    public EventReplay eventReplay() {
        return parts.events();
    }

    @Override
    public LayoutControl layoutControl() {
        return layoutControl;
    }

    @Override
    public Map<String, LayoutAdvice> layoutAdvice() {
        return usagePublisher.advice();
    }

    @Override
    public TypeSwap swapTypes(Predicate<Class<?>> leaving, Predicate<Class<?>> arriving, List<Class<?>> components) {
        guard.requireIdle("Swapping a plugin's types");
        parts.fence().flush();
        saver.forget();
        this.components.keepMarking(true);
        return new TypeSwapper(parts, state, leaving, arriving, components, flows);
    }

    @Override
    public WorldReload reload(
            Snapshot empty, Predicate<Class<?>> leaving, Predicate<Class<?>> arriving, List<Class<?>> components) {
        guard.requireIdle("Reloading the game");
        parts.fence().flush();
        saver.forget();
        this.components.keepMarking(true);
        return new WorldReloader(parts, state, flows, empty, leaving, arriving, components);
    }

    @Override
    public Owners owners() {
        return parts.owners();
    }

    @Override
    public Set<String> singletonNames() {
        return Stream.of(components.all())
                .filter(component -> component.singleton() != null)
                .map(component -> component.schema().name())
                .collect(toSet());
    }

    @Override
    public Entity spawn(Record... values) {
        guard.requireStructural("spawn");
        return handle(finished(parts.spawner().spawn(values)));
    }

    @Override
    public long spawn(Template template) {
        guard.requireStructural("spawn");
        return finished(parts.spawner().spawn(Prefab.of(template, parts.store())));
    }

    @Override
    public void spawn(Template template, int count, Consumer<Block> init) {
        guard.requireStructural("spawn");
        BatchSpawn.run(context, Prefab.of(template, parts.store()), count, init);
    }

    private long finished(long entity) {
        errors.rethrow();
        return entity;
    }

    @Override
    public Template template(Record... values) {
        guard.requireDirect("template");
        return parts.spawner().prefab(values);
    }

    @Override
    public long clone(long entity) {
        guard.requireStructural("clone");
        return finished(parts.spawner().copy(entity));
    }

    @Override
    public Entity clone(Entity entity) {
        return handle(clone(idOf(entity)));
    }

    @Override
    public Entity cloneWithChildren(Entity entity) {
        guard.requireStructural("cloneWithChildren");
        parts.entities().require(idOf(entity), "clone", "it");
        return requireNonNull(copy(this, copier -> copier.addTree(entity.id())).get(entity));
    }

    @Override
    public Map<Entity, Entity> copyFrom(World other) {
        return copy(readyToCopy(other), EntityCopier::addAll);
    }

    @Override
    public Map<Entity, Entity> copyFrom(World other, List<Entity> roots) {
        ArchetypeWorld source = readyToCopy(other);
        return copy(source, copier -> roots.forEach(root -> copier.addTree(source.idOf(root))));
    }

    private ArchetypeWorld readyToCopy(World other) {
        guard.requireStructural("copyFrom");
        if (other == this || !(other instanceof ArchetypeWorld source)) {
            throw new IllegalArgumentException(
                    "copyFrom needs another world from Worlds. Within one world, use cloneWithChildren.");
        }
        source.guard.requireStructural("copyFrom, on the world that is copied,");
        source.flush();
        return source;
    }

    private Map<Entity, Entity> copy(ArchetypeWorld source, Consumer<EntityCopier> choose) {
        EntityCopier copier =
                new EntityCopier(source.parts.store(), source.parts.entities(), parts.store(), parts.entities());
        choose.accept(copier);
        Map<Entity, Entity> copies = copier.copy(this::handle);
        errors.rethrow();
        return copies;
    }

    @Override
    public void link(Entity source, Entity target, Record value) {
        link(idOf(source), idOf(target), value);
    }

    @Override
    public void link(long source, long target, Record value) {
        guard.requireStructural("link");
        parts.links().link(source, target, components.of(value.getClass()), value);
    }

    @Override
    public boolean unlink(Entity source, Entity target, Class<? extends Record> relation) {
        return unlink(idOf(source), idOf(target), relation);
    }

    @Override
    public boolean unlink(long source, long target, Class<? extends Record> relation) {
        guard.requireStructural("unlink");
        return parts.links().unlink(source, target, components.of(relation));
    }

    @Override
    public void setName(Entity entity, String name) {
        setName(idOf(entity), name);
    }

    @Override
    public void setName(long entity, String name) {
        guard.requireStructural("setName");
        parts.names().set(entity, name);
    }

    @Override
    public List<Entity> named(String name) {
        guard.requireDirect("named");
        List<Entity> found = new ArrayList<>();
        parts.names().find(name, entity -> found.add(handle(entity)));
        return found;
    }

    @Override
    public boolean despawn(Entity entity) {
        return despawn(idOf(entity));
    }

    @Override
    public boolean despawn(long entity) {
        guard.requireStructural("despawn");
        boolean wasAlive = parts.entities().despawn(entity);
        errors.rethrow();
        return wasAlive;
    }

    @Override
    public void add(Entity entity, Record value) {
        add(idOf(entity), value);
    }

    @Override
    public void add(long entity, Record value) {
        guard.requireStructural("add");
        parts.entities().add(entity, components.of(value.getClass()), value);
        errors.rethrow();
    }

    @Override
    public boolean remove(Entity entity, Class<? extends Record> component) {
        return remove(idOf(entity), component);
    }

    @Override
    public boolean remove(long entity, Class<? extends Record> component) {
        guard.requireStructural("remove");
        boolean had = parts.entities().remove(entity, components.of(component));
        errors.rethrow();
        return had;
    }

    @Override
    public List<Record> components(Entity entity) {
        return components(idOf(entity));
    }

    @Override
    public List<Record> components(long entity) {
        guard.requireDirect("components");
        return parts.entities().valuesOf(entity);
    }

    @Override
    public void setEnabled(Entity entity, boolean enabled) {
        setEnabled(idOf(entity), enabled);
    }

    @Override
    public void setEnabled(long entity, boolean enabled) {
        guard.requireStructural("setEnabled");
        parts.entities().setEnabled(entity, enabled);
    }

    @Override
    public void setParent(Entity child, Entity parent) {
        setParent(idOf(child), idOf(parent));
    }

    @Override
    public void setParent(long child, long parent) {
        guard.requireStructural("setParent");
        parts.entities().setParent(child, parent);
    }

    @Override
    public boolean removeSingleton(Class<? extends Record> component) {
        guard.requireDirect("removeSingleton");
        return components.of(component).removeSingleton();
    }

    @Override
    public QueryBuilder query() {
        return new CachedQueryBuilder(context);
    }

    @Override
    public void flush() {
        guard.requireStructural("flush");
        parts.fence().flush();
    }

    @Override
    public long skippedCommands() {
        return parts.fence().skipped();
    }

    @Override
    public Registration onAdd(Class<? extends Record> component, LongConsumer hook) {
        guard.requireDirect("onAdd");
        return parts.hooks().add(Moment.ADD, components.of(component), hook, owners().current());
    }

    @Override
    public Registration onRemove(Class<? extends Record> component, LongConsumer hook) {
        guard.requireDirect("onRemove");
        return parts.hooks().add(Moment.REMOVE, components.of(component), hook, owners().current());
    }

    @Override
    public Registration onDespawn(LongConsumer hook) {
        guard.requireDirect("onDespawn");
        return parts.hooks().add(Moment.DESPAWN, null, hook, owners().current());
    }

    @Override
    public void send(Record event) {
        guard.requireDirect("send");
        parts.events().log(components.of(event.getClass())).send(event);
        errors.rethrow();
    }

    @Override
    public <T extends Record, C extends Column<T>> EventReader<T, C> reader(String name, ComponentType<T, C> type) {
        guard.requireDirect("reader");
        return parts.events().log(components.of(type)).open(name, owners().current());
    }

    @Override
    public long epoch(String domain) {
        guard.requireDirect("epoch");
        Domain found = components.domain(domain);
        return guard.isIterating() ? found.epochMidWrite() : found.epoch();
    }

    @Override
    public Registration addFlow(Flow<?> flow) {
        return flows.add(flow, null);
    }

    @Override
    public Registration addFlow(Flow<?> flow, Consumer<RuntimeException> onFailure) {
        return flows.add(flow, onFailure);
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
        guard.requireIdle("group");
        List<Component> group = Stream.of(members).map(components::of).toList();
        group.forEach(Component::requireNotRelation);
        owners().current().add(parts.store().archetypes().addGroup(group, packer::reconsider));
    }

    @Override
    public void maintain() {
        guard.requireIdle("maintain");
        components.keepMarking(false);
        packer.maintain();
        context.reportLookups();
        usagePublisher.endFrame();
    }

    @Override
    public void pack() {
        guard.requireIdle("pack");
        packer.packAll();
    }

    @Override
    public void advanceStep() {
        guard.requireDirect("advanceStep");
        parts.steps().set(step() + 1);
    }

    @Override
    public void setLayout(Class<? extends Record> component, Layout layout) {
        layoutControl.setLayout(components.of(component), layout);
    }

    @Override
    public int setDefaultLayout(Layout layout) {
        return layoutControl.setDefaultLayout(layout);
    }

    @Override
    public Map<String, Layout> layouts() {
        return Layouts.list(components);
    }

    @Override
    public long stateHash() {
        guard.requireDirect("stateHash");
        return state.hash();
    }

    @Override
    public Snapshot snapshot() {
        Snapshot snapshot = state.newSnapshot();
        snapshot(snapshot);
        return snapshot;
    }

    @Override
    public void snapshot(Snapshot into) {
        guard.requireIdle("snapshot");
        state.capture(into);
    }

    @Override
    public void restore(Snapshot snapshot) {
        guard.requireIdle("restore");
        state.restore(snapshot);
    }

    @Override
    public Registration onRestore(Runnable hook) {
        guard.requireDirect("onRestore");
        return state.onRestore(hook);
    }

    @Override
    public Registration addState(String name, PrivateState owner) {
        guard.requireIdle("addState");
        return state.privateStates().add(name, owner, owners().current(), errors);
    }

    @Override
    public WorldObserver newObserver(String owner, Consumer<RuntimeException> onFailure) {
        return new ReadOnlyObserver(this, parts, state.privateStates(), owner, onFailure);
    }

    @Override
    public <T> void setCodec(Class<T> type, Codec<T> codec) {
        guard.requireDirect("setCodec");
        parts.store().codecs().set(type, codec);
    }

    @Override
    public void save(Path file) throws SaveException {
        guard.requireIdle("save");
        interceptor.save(file, target -> state.save(new SaveFile(target, maxSaveBytes)));
    }

    @Override
    public void saveSnapshot(Snapshot snapshot, Path file) throws SaveException {
        state.save(snapshot, new SaveFile(file, maxSaveBytes));
    }

    @Override
    public PendingSave draftSave(Path file) throws SaveException {
        guard.requireIdle("save");
        return saver.draft(new SaveFile(file, maxSaveBytes));
    }

    @Override
    public void restoreInPlace() {
        guard.requireIdle("restore");
        state.restoreInPlace();
    }

    @Override
    public boolean copyAhead(long budgetNanos) {
        guard.requireIdle("save");
        return saver.copyAhead(budgetNanos);
    }

    @Override
    public ScheduleState scheduleState() {
        return state.schedules().first();
    }

    @Override
    public SimulationRules rules() {
        return parts.store().rules();
    }

    @Override
    public void load(Path file) throws SaveException {
        guard.requireIdle("load");
        interceptor.load(file, source -> state.load(new SaveFile(source, maxSaveBytes)));
    }

    @Override
    public int checkSave(Path file) throws SaveException {
        return new SaveFile(file, maxSaveBytes).check();
    }

    @Override
    public void interceptSaves(SaveInterceptor replacement) {
        interceptor = replacement;
    }

    @Override
    public void close() {
        guard.close();
        components.releaseFolds();
    }
}
