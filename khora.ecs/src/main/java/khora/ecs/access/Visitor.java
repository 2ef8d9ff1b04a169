package khora.ecs.access;

import java.util.Arrays;
import khora.api.spi.BlockIdentity;
import khora.ecs.command.CommandBuffer;
import khora.ecs.storage.Component;
import org.jspecify.annotations.Nullable;

/**
 * Who is using the world: the world's own thread, a flow, or one worker of a system. The scopes and nested blocks of
 * one visitor share its permit, its commands and its cursors. Owned by one thread at a time.
 */
public final class Visitor implements BlockIdentity {
    private final Core core;
    private final Permit permit;
    private final Object origin;
    private final @Nullable CommandBuffer commands;
    private final @Nullable Transactions transactions;
    private @Nullable Cursor<?>[] cursors = new Cursor<?>[0];
    private int unit;
    private boolean joinsSlices = true;

    public Visitor(
            Core core,
            Permit permit,
            Object origin,
            @Nullable CommandBuffer commands,
            @Nullable Transactions transactions) {
        this.core = core;
        this.permit = permit;
        this.origin = origin;
        this.commands = commands;
        this.transactions = transactions;
    }

    public Core core() {
        return core;
    }

    public Permit permit() {
        return permit;
    }

    /** Says whether this is the world's own thread using it directly. */
    public boolean isWorld() {
        return permit == Permit.EVERYTHING;
    }

    /** Says whether its queries may get neighbouring slices of a packed page as one block. */
    public boolean joinsSlices() {
        return joinsSlices;
    }

    /** Makes its queries' blocks independent of packing. Called before it runs any. */
    public void keepSlicesApart() {
        joinsSlices = false;
    }

    public CommandBuffer commands() {
        if (commands == null) {
            throw new IllegalStateException("A flow is read-only and has no commands. Make the change in a system.");
        }
        return commands;
    }

    public @Nullable Transactions transactions() {
        return transactions;
    }

    @Override
    public Object origin() {
        return origin;
    }

    @Override
    public int unit() {
        return unit;
    }

    public void beginUnit(int number) {
        unit = number;
        commands().beginUnit(number);
    }

    /** Throws unless this visitor may use the component in this way now. */
    public void require(Component component, Permit.Use use) {
        if (isWorld() && !core.gate().isDirect()) {
            core.gate().requireDirect("An access to " + component);
        }
        permit.require(component, use);
    }

    /** Returns the cursor that is handed to the user. */
    Cursor<?> cursor(Component component) {
        Cursor<?> cursor = cursor(component, component.id() * 2);
        component.prepareLookups();
        return cursor;
    }

    /** Returns a second cursor, so that a {@code get} or a {@code set} does not move the user's. */
    Cursor<?> ownCursor(Component component) {
        return cursor(component, component.id() * 2 + 1);
    }

    private Cursor<?> cursor(Component component, int slot) {
        if (isWorld()) {
            require(component, Permit.Use.READ);
        }
        if (slot >= cursors.length) {
            cursors = Arrays.copyOf(cursors, slot + 2);
        }
        Cursor<?> cursor = cursors[slot];
        if (cursor == null) {
            require(component, Permit.Use.READ);
            cursor = cursors[slot] = new Cursor<>(this, component);
        }
        return cursor;
    }
}
