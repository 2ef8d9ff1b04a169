package khora.ecs.command;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import khora.api.ecs.Column;
import khora.api.ecs.Commands;
import khora.api.ecs.ComponentType;
import khora.api.ecs.Entity;
import khora.api.ecs.Template;
import khora.ecs.entity.Prefab;
import khora.ecs.event.Events;
import khora.ecs.storage.Component;
import khora.ecs.storage.Provisionals;
import khora.ecs.storage.Store;
import org.jspecify.annotations.Nullable;

/**
 * The commands that one thread has recorded for one owner, in parallel arrays that are reused from fence to fence. Each
 * command notes its <em>unit</em>, the block that issued it; units come in ascending order.
 */
public final class CommandBuffer implements Commands {
    private static final int FIRST_CAPACITY = 16;

    /** About 30 MB of commands. */
    static final int MAX_RESERVED = 1 << 20;

    private final Store store;
    private final int owner;
    private final List<Staged> staged = new ArrayList<>();
    private @Nullable Staged[] stagedById = new Staged[0];

    Op[] ops = new Op[0];
    int[] units = {};
    long[] entities = {};

    /** A parent, or a row of staged values. */
    long[] arguments = {};

    /** A prefab, a component or its staged values. */
    @Nullable
    Object[] subjects = new Object[0];

    int size;

    /** How many commands the fence has taken. */
    int taken;

    /** How many commands the owner has asked to have room for. */
    int reserved;

    private boolean reservedMoreValues;
    private int unit;
    private int spawns;

    /** Names the owner while it may only add and remove transient components. */
    private @Nullable String restrictedOwner;

    /** Creates a buffer for the world itself, whose owner number is 0, or for a system. */
    public CommandBuffer(Store store, int owner) {
        this.store = store;
        this.owner = owner;
    }

    /** Allows the owner, which errors call by this name, only to add and remove transient components. Null lifts that. */
    public void restrictToTransients(@Nullable String ownerName) {
        restrictedOwner = ownerName;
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
        Arrays.fill(subjects, mark, size, null);
        size = mark;
    }

    public boolean isEmpty() {
        return taken == size;
    }

    @Override
    public long spawn(Record... components) {
        int mark = mark();
        long entity = recordSpawn(null);
        try {
            for (Record value : components) {
                add(entity, value);
            }
        } catch (RuntimeException e) {
            rollBackTo(mark);
            throw e;
        }
        return entity;
    }

    @Override
    public long spawn(Template template) {
        return recordSpawn(Prefab.of(template, store));
    }

    private long recordSpawn(@Nullable Prefab prefab) {
        requireAllowed(Op.SPAWN, null);
        if (spawns == Provisionals.MAX_SPAWNS || unit >= Provisionals.MAX_SPAWNS) {
            throw new IllegalStateException("Commands can spawn " + Provisionals.MAX_SPAWNS
                    + " entities per block, in as many blocks. Spawn more as a batch, with World.spawn(template, count,"
                    + " init).");
        }
        long entity = store.provisionals().create(owner, unit, spawns++);
        append(Op.SPAWN, entity, 0, prefab);
        return entity;
    }

    @Override
    public void despawn(long entity) {
        requireAllowed(Op.DESPAWN, null);
        append(Op.DESPAWN, checked(entity), 0, null);
    }

    @Override
    public void add(long entity, Record value) {
        stage(Op.ADD, checked(entity), value);
    }

    @Override
    public <C extends Column<?>> C add(long entity, ComponentType<?, C> type) {
        return stageBlank(Op.ADD, checked(entity), type);
    }

    @Override
    public void remove(long entity, Class<? extends Record> component) {
        Component removed = store.components().of(component);
        requireAllowed(Op.REMOVE, removed);
        append(Op.REMOVE, checked(entity), 0, removed);
    }

    @Override
    public void setEnabled(long entity, boolean enabled) {
        Op op = enabled ? Op.ENABLE : Op.DISABLE;
        requireAllowed(op, null);
        append(op, checked(entity), 0, null);
    }

    @Override
    public void setParent(long child, long parent) {
        requireAllowed(Op.SET_PARENT, null);
        append(Op.SET_PARENT, checked(child), checked(parent), null);
    }

    @Override
    public void send(Record event) {
        stage(Op.SEND, Entity.NO_ID, event);
    }

    @Override
    public <C extends Column<?>> C send(ComponentType<?, C> type) {
        return stageBlank(Op.SEND, Entity.NO_ID, type);
    }

    @Override
    public void reserve(int commands) {
        if (reservable(commands) > reserved) {
            reserved = commands;
            resize(Math.max(commands, ops.length));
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

    /** Passes new reservations on to the logs of the types that are read as events. Called at a fence. */
    void reserveIn(Events events) {
        if (reservedMoreValues) {
            reservedMoreValues = false;
            for (Staged values : staged) {
                events.reserve(values.values.component(), values.reserved);
            }
        }
    }

    private void requireAllowed(Op op, @Nullable Component component) {
        if (restrictedOwner != null && (component == null || !component.isTransient() || op == Op.SEND)) {
            throw refusal(op, component);
        }
    }

    private IllegalStateException refusal(Op op, @Nullable Component component) {
        return new IllegalStateException(restrictedOwner + " " + op.verb + " "
                + (component == null ? "an entity" : component)
                + ", but timing may skip it, so its commands may only add and remove transient components. Do this in a"
                + " system that always runs, or keep such entities in a second world.");
    }

    private long checked(long entity) {
        if (Entity.isProvisional(entity)) {
            store.provisionals().requireCurrent(entity);
        }
        return entity;
    }

    private void stage(Op op, long entity, Record value) {
        Staged values = stagedFor(op, store.components().of(value.getClass()));
        values.add(value);
        append(op, entity, values.lastRow(), values);
    }

    @SuppressWarnings("unchecked") // The values were found by the same component type.
    private <C extends Column<?>> C stageBlank(Op op, long entity, ComponentType<?, C> type) {
        Staged values = stagedFor(op, store.components().of(type));
        Column<?> form = values.addBlank();
        append(op, entity, values.lastRow(), values);
        return (C) form;
    }

    private Staged stagedFor(Op op, Component component) {
        requireAllowed(op, component);
        return stagedFor(component);
    }

    private Staged stagedFor(Component component) {
        if (component.id() >= stagedById.length) {
            stagedById = Arrays.copyOf(stagedById, component.id() + 1);
        }
        Staged values = stagedById[component.id()];
        if (values == null) {
            values = stagedById[component.id()] = new Staged(component);
            staged.add(values);
        }
        return values;
    }

    private void append(Op op, long entity, long argument, @Nullable Object subject) {
        if (size == ops.length) {
            resize(Math.max(FIRST_CAPACITY, size * 2));
        }
        ops[size] = op;
        units[size] = unit;
        entities[size] = entity;
        arguments[size] = argument;
        subjects[size] = subject;
        size++;
    }

    private void resize(int capacity) {
        ops = Arrays.copyOf(ops, capacity);
        units = Arrays.copyOf(units, capacity);
        entities = Arrays.copyOf(entities, capacity);
        arguments = Arrays.copyOf(arguments, capacity);
        subjects = Arrays.copyOf(subjects, capacity);
    }

    int owner() {
        return owner;
    }

    Staged stagedAt(int command) {
        return (Staged) requireNonNull(subjects[command]);
    }

    /** Completes the values that were being filled in, and starts counting spawns afresh for the next fence. */
    void seal() {
        if (size == 0) {
            clear();
            return;
        }
        for (int i = 0; i < staged.size(); i++) {
            staged.get(i).fileForm();
        }
        beginUnit(0);
    }

    /** Drops every command. */
    public void clear() {
        for (int i = 0; i < staged.size(); i++) {
            staged.get(i).clear();
        }
        rollBackTo(0);
        taken = 0;
        beginUnit(0);
    }

    /** Gives the staged values' memory back. */
    public void release() {
        staged.forEach(Staged::release);
    }
}
