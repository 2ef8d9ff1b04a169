package khora.ecs.command;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Consumer;
import khora.api.ecs.Entity;
import khora.api.generated.Field;
import khora.api.generated.FieldKind;
import khora.ecs.entity.Entities;
import khora.ecs.entity.Prefab;
import khora.ecs.entity.Spawner;
import khora.ecs.event.Events;
import khora.ecs.storage.Archetype;
import khora.ecs.storage.Cells;
import khora.ecs.storage.Component;
import khora.ecs.storage.Page;
import khora.ecs.storage.Pages;
import khora.ecs.storage.Store;

/**
 * Applies commands: reserves the real ids of all spawns, patches them in wherever a provisional one was stored, and
 * then carries the commands out in order.
 */
public final class Fence {
    /** Hooks may issue commands that run hooks again. A chain this long is taken for an endless one. */
    private static final int MAX_ROUNDS = 1000;

    private final Store store;
    private final Entities entities;
    private final Spawner spawner;
    private final Events events;
    private final Consumer<RuntimeException> errors;
    private final CommandBuffer[] own;
    private final Prefab nothing;
    private final Batch batch = new Batch();
    private boolean open;
    private long skipped;

    /** The commands reserved by the buffers of the open fence, and the most at any fence. */
    private int reserved;

    private int mostReserved;

    public Fence(Store store, Entities entities, Spawner spawner, Events events, Consumer<RuntimeException> errors) {
        this.store = store;
        this.entities = entities;
        this.spawner = spawner;
        this.events = events;
        this.errors = errors;
        this.own = new CommandBuffer[] {new CommandBuffer(store, 0)};
        this.nothing = spawner.prefab(new Record[0]);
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
        if (!open && (!own[0].isEmpty() || store.provisionals().anyIssued())) {
            begin();
            finish();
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
            store.directory().expectTurnover(reserved);
        }
        batch.take(workers);
    }

    public void finish() {
        try {
            for (int round = 0; batch.segments > 0 || store.provisionals().anyIssued(); round++) {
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
        store.provisionals().passFence();
    }

    private void applyBatch() {
        try {
            int refused = batch.reserveIds(store.directory());
            if (store.provisionals().anyIssued()) {
                patchEntityFields();
                store.provisionals().passFence();
            }
            for (int segment = 0; segment < batch.segments; segment++) {
                for (int command = batch.starts[segment]; command < batch.ends[segment]; ) {
                    try {
                        command = apply(batch.buffers[segment], command, batch.ends[segment]);
                    } catch (Pages.Exhausted e) {
                        errors.accept(e);
                        command++;
                    }
                }
            }
            if (refused > 0) {
                errors.accept(new IllegalStateException(refused + " deferred spawns were dropped at this world's limit"
                        + " of " + store.directory().limit() + " entities. Despawn some first."));
            }
        } finally {
            batch.clear();
        }
    }

    private void patchEntityFields() {
        for (Component component : store.components().all()) {
            if (component.takeHoldsProvisionals()) {
                for (int i = 0; i < component.pages().size(); i++) {
                    Page page = component.pages().get(i);
                    patch(component.on(page), page.start(), page.end());
                }
                for (int i = 0; i < component.looseCells().size(); i++) {
                    Cells cells = component.looseCells().get(i);
                    patch(cells, 0, cells.capacity());
                }
                component.domain().bump();
            }
        }
    }

    private void patch(Cells cells, int start, int end) {
        List<Field> fields = cells.schema().fields();
        for (int field = 0; field < fields.size(); field++) {
            if (fields.get(field).kind() == FieldKind.ENTITY) {
                for (int row = start; row < end; row++) {
                    long entity = cells.entity(field, row);
                    if (Entity.isProvisional(entity)) {
                        cells.setBits(field, row, batch.resolve(entity));
                        cells.markWritten(row, row + 1);
                    }
                }
            }
        }
    }

    /** Applies a command, and returns the position of the next. */
    private int apply(CommandBuffer buffer, int command, int end) {
        long entity = batch.resolve(buffer.entities[command]);
        Op op = buffer.ops[command];
        if (op == Op.SPAWN && entity != Entity.NO_ID) {
            return spawn(entity, buffer, command, end);
        }
        if (op == Op.SEND) {
            Cells values = buffer.stagedAt(command).values;
            events.log(values.component()).send(values, (int) buffer.arguments[command]);
        } else if (entities.isAlive(entity)) {
            change(entity, buffer, command);
        } else {
            skipped++;
        }
        return command + 1;
    }

    private void change(long entity, CommandBuffer buffer, int command) {
        long argument = buffer.arguments[command];
        switch (buffer.ops[command]) {
            case DESPAWN -> entities.despawn(entity);
            case ADD -> {
                Cells values = buffer.stagedAt(command).values;
                entities.add(entity, values.component(), values, (int) argument);
            }
            case REMOVE -> entities.remove(entity, (Component) requireNonNull(buffer.subjects[command]));
            case ENABLE -> entities.setEnabled(entity, true);
            case DISABLE -> entities.setEnabled(entity, false);
            case SET_PARENT -> setParent(entity, argument);
            case SPAWN, SEND -> throw new AssertionError("Not a change to an entity");
        }
    }

    private void setParent(long child, long parent) {
        long real = batch.resolve(parent);
        if (parent != Entity.NO_ID && !entities.isAlive(real)) {
            skipped++;
            return;
        }
        try {
            entities.setParent(child, real);
        } catch (IllegalArgumentException cycle) {
            errors.accept(cycle);
        }
    }

    /** Spawns an entity together with the additions that directly follow: one row is written, and hooks see it whole. */
    private int spawn(long entity, CommandBuffer buffer, int command, int end) {
        Prefab prefab = buffer.subjects[command] instanceof Prefab given ? given : nothing;
        Archetype archetype = prefab.archetype();
        int next = command + 1;
        for (; next < end && buffer.ops[next] == Op.ADD && buffer.entities[next] == buffer.entities[command]; next++) {
            archetype = store.archetypes()
                    .with(archetype, buffer.stagedAt(next).values.component());
        }
        spawner.place(entity, archetype, prefab);
        for (int addition = command + 1; addition < next; addition++) {
            Cells values = buffer.stagedAt(addition).values;
            if (values.component().isTransient()) {
                entities.ensure(entity, values.component());
            }
            entities.overwrite(entity, values.component(), values, (int) buffer.arguments[addition]);
        }
        entities.announce(entity);
        return next;
    }
}
