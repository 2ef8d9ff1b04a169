package khora.ecs.command;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import khora.api.ecs.Column;
import khora.api.ecs.ComponentType;
import khora.api.ecs.Entity;
import khora.api.ecs.Template;
import khora.ecs.entity.EntityNames;
import khora.ecs.entity.Prefab;
import khora.ecs.entity.Spawner;
import khora.ecs.event.EventLogs;
import khora.ecs.storage.Component;
import khora.ecs.storage.EntityIndex;
import khora.ecs.storage.EntityStore;
import khora.ecs.storage.ProvisionalIds;
import khora.ecs.storage.SpawnShape;
import khora.ecs.storage.SpawnShapes;
import org.jspecify.annotations.Nullable;

/**
 * The commands that one thread has recorded for one <em>owner</em>, a system or the world itself, in parallel arrays
 * that are reused from fence to fence. Each command carries its <em>unit</em>, the number of the block that issued it.
 * Units come in ascending order.
 */
public final class CommandBuffer implements HandleCommands {
    private static final int FIRST_CAPACITY = 16;

    /** About 30 MB of commands. */
    static final int MAX_RESERVED = 1 << 20;

    private final EntityStore store;
    private final int owner;
    private final List<StagedValues> staged = new ArrayList<>();
    private @Nullable StagedValues[] stagedById = new StagedValues[0];
    private final SpawnShapes shapes;

    /** By the number of their shape. A spawn without one is recorded as additions to an empty entity. */
    private StagedSpawns[] spawnTables = {};

    CommandKind[] kinds = new CommandKind[0];
    int[] units = {};
    long[] entities = {};

    /** A parent, or the target of a link. */
    long[] arguments = {};

    /** A row of staged values. */
    int[] rows = {};

    /** A prefab, staged spawns, a component or its staged values. */
    @Nullable
    Object[] operands = new Object[0];

    int size;

    /** How many commands the fence has taken. */
    int taken;

    /** How many commands the owner has asked to have room for. */
    int reserved;

    private boolean reservedMoreValues;
    private int unit;
    private int spawns;
    private @Nullable ToLongFunction<Entity> handleCheck;

    /** The owner's name while it may only add and remove transient components; otherwise null. */
    private @Nullable String restrictedOwner;

    /** Creates a buffer for the world itself, whose owner number is 0, or for a system. */
    public CommandBuffer(EntityStore store, int owner) {
        this.store = store;
        this.owner = owner;
        this.shapes = new SpawnShapes(store.components());
    }

    /**
     * Restricts the owner to adding and removing transient components. Errors use the name given; null lifts the
     * restriction.
     */
    public void restrictToTransients(@Nullable String ownerName) {
        restrictedOwner = ownerName;
    }

    public void checkHandlesWith(ToLongFunction<Entity> check) {
        handleCheck = check;
    }

    @Override
    public long idOf(Entity entity) {
        return handleCheck == null ? entity.id() : handleCheck.applyAsLong(entity);
    }

    /** Begins the commands of another block. */
    public void beginUnit(int number) {
        unit = number;
        spawns = 0;
    }

    /** Returns a position for {@link #rollBackTo}. */
    public int mark() {
        return size;
    }

    public void rollBackTo(int mark) {
        Arrays.fill(operands, mark, size, null);
        size = mark;
    }

    public boolean isEmpty() {
        return taken == size;
    }

    @Override
    public long spawn(Record... components) {
        requireAllowed(CommandKind.SPAWN, null);
        int shape = shapes.find(components);
        if (shape == SpawnShapes.NONE) {
            return spawnByAdditions(components);
        }
        if (shape == spawnTables.length) {
            spawnTables = Arrays.copyOf(spawnTables, shape + 1);
            spawnTables[shape] = new StagedSpawns(shapes.get(shape));
        }
        StagedSpawns table = spawnTables[shape];
        int row = table.add(components);
        long entity = recordSpawn(table);
        rows[size - 1] = row;
        return entity;
    }

    private long spawnByAdditions(Record[] components) {
        int mark = mark();
        long entity = recordSpawn(null);
        try {
            for (int i = 0; i < components.length; i++) {
                if (!SpawnShape.isFirstOfItsType(components, i)
                        && !store.rules().isFormatOne()) {
                    throw Spawner.givenTwice(store.components().of(components[i].getClass()));
                }
                add(entity, components[i]);
            }
        } catch (Throwable e) {
            rollBackTo(mark);
            throw e;
        }
        return entity;
    }

    @Override
    public long spawn(Template template) {
        return recordSpawn(Prefab.of(template, store));
    }

    private long recordSpawn(@Nullable Object values) {
        requireAllowed(CommandKind.SPAWN, null);
        if (spawns == ProvisionalIds.MAX_SPAWNS || unit >= ProvisionalIds.MAX_SPAWNS) {
            throw new IllegalStateException("Commands can spawn " + ProvisionalIds.MAX_SPAWNS
                    + " entities per block, in as many blocks. Spawn more as a batch, with World.spawn(template, count,"
                    + " init).");
        }
        long entity = store.provisionalIds().create(owner, unit, spawns++);
        append(CommandKind.SPAWN, entity, 0, values);
        return entity;
    }

    @Override
    public void despawn(long entity) {
        requireAllowed(CommandKind.DESPAWN, null);
        append(CommandKind.DESPAWN, checked(entity), 0, null);
    }

    @Override
    public void add(long entity, Record value) {
        stage(CommandKind.ADD, checked(entity), value);
    }

    @Override
    public <C extends Column<?>> C add(long entity, ComponentType<?, C> type) {
        return stageBlank(CommandKind.ADD, checked(entity), type);
    }

    @Override
    public void remove(long entity, Class<? extends Record> component) {
        Component removed = store.components().of(component);
        removed.requireNotRelation();
        requireAllowed(CommandKind.REMOVE, removed);
        append(CommandKind.REMOVE, checked(entity), 0, removed);
    }

    @Override
    public void setEnabled(long entity, boolean enabled) {
        CommandKind kind = enabled ? CommandKind.ENABLE : CommandKind.DISABLE;
        requireAllowed(kind, null);
        append(kind, checked(entity), 0, null);
    }

    @Override
    public void setParent(long child, long parent) {
        requireAllowed(CommandKind.SET_PARENT, null);
        append(
                isLive(parent) ? CommandKind.SET_LIVE_PARENT : CommandKind.SET_PARENT,
                checked(child),
                checked(parent),
                null);
    }

    private boolean isLive(long entity) {
        return Entity.isProvisional(entity) || store.entityIndex().locate(entity) != EntityIndex.NOWHERE;
    }

    @Override
    public void link(long source, long target, Record value) {
        stage(linkTo(checked(target)), checked(source), value);
        arguments[size - 1] = target;
    }

    @Override
    public <C extends Column<?>> C link(long source, long target, ComponentType<?, C> relation) {
        C value = stageBlank(linkTo(checked(target)), checked(source), relation);
        arguments[size - 1] = target;
        return value;
    }

    private CommandKind linkTo(long target) {
        return isLive(target) ? CommandKind.LINK_TO_LIVE : CommandKind.LINK;
    }

    @Override
    public void unlink(long source, long target, Class<? extends Record> relation) {
        Component removed = store.components().of(relation);
        removed.requireRelation();
        requireAllowed(CommandKind.UNLINK, removed);
        append(CommandKind.UNLINK, checked(source), checked(target), removed);
    }

    @Override
    public void setName(long entity, String name) {
        EntityNames.Name value = new EntityNames.Name(name);
        if (name.isEmpty()) {
            remove(entity, EntityNames.Name.class);
        } else {
            add(entity, value);
        }
    }

    @Override
    public void send(Record event) {
        stage(CommandKind.SEND, Entity.NO_ID, event);
    }

    @Override
    public <C extends Column<?>> C send(ComponentType<?, C> type) {
        return stageBlank(CommandKind.SEND, Entity.NO_ID, type);
    }

    @Override
    public void reserve(int commands) {
        if (reservable(commands) > reserved) {
            reserved = commands;
            resize(Math.max(commands, kinds.length));
        }
    }

    @Override
    public void reserve(ComponentType<?, ?> type, int values) {
        reservedMoreValues |= stagedFor(store.components().of(type)).reserve(reservable(values));
    }

    private static int reservable(int count) {
        if (count < 0 || count > MAX_RESERVED) {
            throw new IllegalArgumentException(
                    "Commands can reserve room for 0 to " + MAX_RESERVED + ", not " + count + ".");
        }
        return count;
    }

    /** Reserves the same room in the event logs of those types that are read as events. Called at a fence. */
    void reserveIn(EventLogs events) {
        if (reservedMoreValues) {
            reservedMoreValues = false;
            for (StagedValues values : staged) {
                events.reserve(values.values.component(), values.reserved);
            }
        }
    }

    private void requireAllowed(CommandKind kind, @Nullable Component component) {
        if (restrictedOwner != null && (component == null || !component.isTransient() || kind == CommandKind.SEND)) {
            throw refusal(kind, component);
        }
    }

    private IllegalStateException refusal(CommandKind kind, @Nullable Component component) {
        return new IllegalStateException(restrictedOwner + " " + kind.verb + " "
                + (component == null ? "an entity" : component)
                + ", but timing may skip it, so its commands may only add and remove transient components. Do this in a"
                + " system that always runs, or keep such entities in a second world.");
    }

    private long checked(long entity) {
        if (Entity.isProvisional(entity)) {
            store.provisionalIds().requireCurrent(entity);
        }
        return entity;
    }

    private void stage(CommandKind kind, long entity, Record value) {
        StagedValues values = stagedFor(kind, store.components().of(value.getClass()));
        values.add(value);
        append(kind, entity, 0, values);
        rows[size - 1] = values.lastRow();
    }

    @SuppressWarnings("unchecked") // The values were found by the same component type.
    private <C extends Column<?>> C stageBlank(CommandKind kind, long entity, ComponentType<?, C> type) {
        StagedValues values = stagedFor(kind, store.components().of(type));
        Column<?> scratchRow = values.addBlank();
        append(kind, entity, 0, values);
        rows[size - 1] = values.lastRow();
        return (C) scratchRow;
    }

    private StagedValues stagedFor(CommandKind kind, Component component) {
        requireAllowed(kind, component);
        if (kind == CommandKind.ADD) {
            component.requireNotRelation();
        } else if (kind != CommandKind.SEND) {
            component.requireRelation();
        }
        return stagedFor(component);
    }

    private StagedValues stagedFor(Component component) {
        if (component.id() >= stagedById.length) {
            stagedById = Arrays.copyOf(stagedById, component.id() + 1);
        }
        StagedValues values = stagedById[component.id()];
        if (values == null) {
            values = stagedById[component.id()] =
                    new StagedValues(component, store.components().isChecked());
            staged.add(values);
        }
        return values;
    }

    private void append(CommandKind kind, long entity, long argument, @Nullable Object subject) {
        if (size == kinds.length) {
            resize(Math.max(FIRST_CAPACITY, size * 2));
        }
        kinds[size] = kind;
        units[size] = unit;
        entities[size] = entity;
        arguments[size] = argument;
        operands[size] = subject;
        size++;
    }

    private void resize(int capacity) {
        kinds = Arrays.copyOf(kinds, capacity);
        units = Arrays.copyOf(units, capacity);
        entities = Arrays.copyOf(entities, capacity);
        arguments = Arrays.copyOf(arguments, capacity);
        rows = Arrays.copyOf(rows, capacity);
        operands = Arrays.copyOf(operands, capacity);
    }

    int owner() {
        return owner;
    }

    StagedValues stagedAt(int command) {
        return (StagedValues) requireNonNull(operands[command]);
    }

    /** Completes the values that were being filled in, and starts counting spawns afresh for the next fence. */
    void seal() {
        if (size == 0) {
            clear();
            return;
        }
        storeScratchRows();
        beginUnit(0);
    }

    void storeScratchRows() {
        for (int i = 0; i < staged.size(); i++) {
            staged.get(i).storeScratchRow();
        }
    }

    /** Drops every command. */
    public void clear() {
        for (int i = 0; i < staged.size(); i++) {
            staged.get(i).clear();
        }
        for (StagedSpawns table : spawnTables) {
            table.clear();
        }
        rollBackTo(0);
        taken = 0;
        beginUnit(0);
    }

    /** Gives the staged values' memory back. */
    public void release() {
        staged.forEach(StagedValues::release);
        Arrays.stream(spawnTables).forEach(StagedSpawns::release);
    }
}
