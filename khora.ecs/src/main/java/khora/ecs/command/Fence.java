package khora.ecs.command;

import static java.util.Objects.requireNonNull;

import java.util.List;
import khora.api.ecs.Entity;
import khora.api.ecs.Relation;
import khora.api.generated.Field;
import khora.api.generated.FieldKind;
import khora.api.spi.Throwables;
import khora.ecs.entity.EntityOperations;
import khora.ecs.entity.ErrorReporter;
import khora.ecs.entity.LinkOperations;
import khora.ecs.entity.Spawner;
import khora.ecs.event.EventLogs;
import khora.ecs.storage.Component;
import khora.ecs.storage.EntityStore;
import khora.ecs.storage.PageAllocator;
import khora.ecs.storage.PageColumn;
import khora.ecs.storage.ProvisionalIds;

/**
 * A sync point: applies the structural changes and events that were deferred while systems or a query ran.
 *
 * <p><b>Design.</b> While systems run, no entity may be created, destroyed or moved, so workers need no locks to read
 * the tables. Each worker records such changes in a {@link CommandBuffer} of its own, tagged with the block that it was
 * working on. Which worker got which block depends on timing, but the blocks themselves do not. So the fence merges the
 * buffers into the order (system, block, sequence), and the outcome is the same on any number of workers.
 *
 * <p>For the same reason a deferred spawn cannot take a real id. It returns a {@linkplain ProvisionalIds provisional}
 * one, which the system may put in further commands, events and entity fields. A fence therefore has three steps: it
 * reserves real ids for all spawns, in order; it replaces provisional ids wherever they were stored; and it carries out
 * the commands. Hooks that run meanwhile may record more commands, which are applied in a further round.
 */
public final class Fence {
    /** Hooks may issue commands that run hooks again. After this many rounds the chain is assumed to be endless. */
    private static final int MAX_ROUNDS = 1000;

    private final EntityStore store;
    private final EntityOperations entities;
    private final LinkOperations links;
    private final DeferredSpawns spawns;
    private final EventLogs events;
    private final ErrorReporter errors;
    private final CommandBuffer[] own;

    private final CommandBatch batch = new CommandBatch();
    private boolean open;
    private long skipped;

    /** The commands reserved by the buffers of the open fence, and the most at any fence. */
    private int reserved;

    private int mostReserved;

    public Fence(
            EntityStore store,
            EntityOperations entities,
            LinkOperations links,
            Spawner spawner,
            EventLogs events,
            ErrorReporter errors) {
        this.store = store;
        this.entities = entities;
        this.links = links;
        this.spawns = new DeferredSpawns(store, entities, spawner, batch);
        this.events = events;
        this.errors = errors;
        this.own = new CommandBuffer[] {new CommandBuffer(store, 0)};
    }

    /** Returns the world's own buffer, whose commands go first. */
    public CommandBuffer commands() {
        return own[0];
    }

    public long skipped() {
        return skipped;
    }

    /** Applies the world's own commands. Inside a fence, as from a hook, they wait for its next round. */
    public void flush() {
        if (!open && (!own[0].isEmpty() || store.provisionalIds().anyIssued())) {
            begin();
            finish();
        }
        if (!open) {
            errors.rethrow();
        }
    }

    public void begin() {
        open = true;
        reserved = 0;
        take(own);
    }

    /** Adds a system's commands, between {@link #begin} and {@link #finish}. */
    public void take(CommandBuffer[] workers) {
        for (CommandBuffer buffer : workers) {
            reserved = Math.min(CommandBuffer.MAX_RESERVED, reserved + buffer.reserved);
            buffer.reserveIn(events);
        }
        if (reserved > mostReserved) {
            // Any of the reserved commands may turn out to be a spawn or a despawn.
            mostReserved = reserved;
            batch.makeRoomForSpawns(reserved);
            store.entityIndex().expectTurnover(reserved);
        }
        batch.take(workers);
    }

    public void finish() {
        applyRounds();
        errors.rethrow();
    }

    private void applyRounds() {
        try {
            for (int round = 0; batch.segments > 0 || store.provisionalIds().anyIssued(); round++) {
                if (round == MAX_ROUNDS) {
                    batch.clear();
                    patchEntityFields();
                    discard();
                    errors.accept(new IllegalStateException("Hooks were still issuing commands after " + MAX_ROUNDS
                            + " rounds; the rest were dropped. Look for a hook that triggers itself."));
                    return;
                }
                applyBatch();
                batch.take(own);
            }
        } finally {
            open = false;
        }
    }

    /** Drops the world's pending commands. */
    public void discard() {
        own[0].clear();
        store.provisionalIds().nextFence();
    }

    private void applyBatch() {
        try {
            int refused = batch.reserveIds(store.entityIndex());
            if (store.provisionalIds().anyIssued()) {
                patchEntityFields();
                store.provisionalIds().nextFence();
            }
            for (int segment = 0; segment < batch.segments; segment++) {
                for (int command = batch.starts[segment]; command < batch.ends[segment]; ) {
                    try {
                        command = apply(batch.buffers[segment], command, batch.ends[segment]);
                    } catch (PageAllocator.Exhausted e) {
                        errors.accept(e);
                        command++;
                    } catch (Throwable e) {
                        // A record's accessor has thrown, or the heap is full. The other commands must still get their
                        // turn,
                        // since the ids of their spawns are already reserved.
                        errors.accept(
                                new IllegalStateException("A deferred command failed: " + Throwables.describe(e), e));
                        command++;
                    }
                }
            }
            if (refused > 0) {
                errors.accept(new IllegalStateException(refused + " deferred spawns were dropped at this world's limit"
                        + " of " + store.entityIndex().limit() + " entities. Despawn some first."));
            }
        } finally {
            batch.clear();
        }
    }

    private void patchEntityFields() {
        List<PageColumn> holders = store.provisionalIds().holders();
        for (int i = 0; i < holders.size(); i++) {
            patch(holders.get(i));
            holders.get(i).component().domain().bump();
        }
    }

    private void patch(PageColumn column) {
        int end = column.usedRows();
        List<Field> fields = column.schema().fields();
        for (int field = 0; field < fields.size(); field++) {
            if (fields.get(field).kind() == FieldKind.ENTITY) {
                for (int row = column.nextProvisional(field, 0, end);
                        row < end;
                        row = column.nextProvisional(field, row + 1, end)) {
                    column.setBits(field, row, batch.resolve(column.entity(field, row)));
                    column.markWritten(row, row + 1);
                }
            }
        }
    }

    /** Applies a command, and returns the position of the next. */
    private int apply(CommandBuffer buffer, int command, int end) {
        long entity = batch.resolve(buffer.entities[command]);
        CommandKind kind = buffer.kinds[command];
        if (kind == CommandKind.SPAWN && entity != Entity.NO_ID) {
            return spawns.apply(entity, buffer, command, end);
        }
        if (kind == CommandKind.SEND) {
            PageColumn values = buffer.stagedAt(command).values;
            events.log(values.component()).send(values, buffer.rows[command]);
        } else if (entities.isAlive(entity)) {
            change(entity, buffer, command);
        } else {
            skipped++;
        }
        return command + 1;
    }

    private void change(long entity, CommandBuffer buffer, int command) {
        long argument = buffer.arguments[command];
        switch (buffer.kinds[command]) {
            case DESPAWN -> entities.despawn(entity);
            case ADD -> {
                PageColumn values = buffer.stagedAt(command).values;
                entities.add(entity, values.component(), values, buffer.rows[command]);
            }
            case REMOVE -> entities.remove(entity, (Component) requireNonNull(buffer.operands[command]));
            case ENABLE -> entities.setEnabled(entity, true);
            case DISABLE -> entities.setEnabled(entity, false);
            case SET_PARENT, SET_LIVE_PARENT -> {
                boolean parentLived =
                        buffer.kinds[command] == CommandKind.SET_LIVE_PARENT && batch.resolve(argument) != Entity.NO_ID;
                setParent(entity, argument, parentLived || Entity.isProvisional(buffer.entities[command]));
            }
            case LINK, LINK_TO_LIVE -> link(entity, buffer, command);
            case UNLINK ->
                links.unlink(entity, batch.resolve(argument), (Component) requireNonNull(buffer.operands[command]));
            case SPAWN, SEND -> throw new AssertionError("Not a change to an entity");
        }
    }

    /**
     * Attaches a child. If the parent is dead, a child that is new, or whose parent was alive when the command was
     * recorded, is despawned. So it makes no difference whether the parent's despawn comes before this command or after.
     */
    private void setParent(long child, long parent, boolean diesWithParent) {
        long real = batch.resolve(parent);
        if (parent != Entity.NO_ID && !entities.isAlive(real)) {
            if (diesWithParent && !store.rules().isFormatOne()) {
                entities.despawn(child);
            } else {
                skipped++;
            }
            return;
        }
        try {
            entities.setParent(child, real);
        } catch (IllegalArgumentException cycle) {
            errors.accept(cycle);
        }
    }

    /** Links a source. If the target is dead, a relation that despawns sources treats it as {@link #setParent} does a child. */
    private void link(long source, CommandBuffer buffer, int command) {
        PageColumn values = buffer.stagedAt(command).values;
        long target = batch.resolve(buffer.arguments[command]);
        boolean targetLived = buffer.kinds[command] == CommandKind.LINK_TO_LIVE;
        if (entities.isAlive(target)) {
            links.link(source, target, values.component(), values, buffer.rows[command]);
        } else if (values.component().relation() == Relation.Policy.DESPAWN_SOURCE
                && target != Entity.NO_ID
                && (targetLived || Entity.isProvisional(buffer.entities[command]))) {
            entities.despawn(source);
        } else {
            skipped++;
        }
    }
}
