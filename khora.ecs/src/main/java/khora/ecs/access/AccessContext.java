package khora.ecs.access;

import java.util.Arrays;
import khora.api.ecs.Entity;
import khora.api.spi.BlockIdentity;
import khora.ecs.command.CommandBuffer;
import khora.ecs.storage.Component;
import org.jspecify.annotations.Nullable;

/**
 * The state of one user of the world: the world's own thread, a flow, or one worker of a system. Its scopes and nested
 * blocks share its access policy, its command buffer and its lookup cursors. Owned by one thread at a time.
 */
public final class AccessContext implements BlockIdentity {
    private final WorldParts parts;
    private final @Nullable MisuseChecks checks;
    private final AccessPolicy policy;
    private final Object origin;
    private final @Nullable CommandBuffer commands;
    private final @Nullable BlockTransactions transactions;
    private ComponentAccess[] accesses = {};
    private @Nullable ComponentAccess[] accessById = new ComponentAccess[0];
    private @Nullable ComponentAccess[] accessBySerial = new ComponentAccess[0];
    final EntityRandom random = new EntityRandom();
    private long callbacks;
    private int unit;
    private boolean joinsSlices = true;

    public AccessContext(
            WorldParts parts,
            AccessPolicy policy,
            Object origin,
            @Nullable CommandBuffer commands,
            @Nullable BlockTransactions transactions) {
        this.parts = parts;
        this.policy = policy;
        this.origin = origin;
        this.commands = commands;
        this.transactions = transactions;
        this.checks = parts.checks();
        if (commands != null && checks != null) {
            commands.checkHandlesWith(this::idOf);
        }
    }

    /** Returns a handle's id. In the checked mode, it must not be another world's handle. */
    public long idOf(Entity entity) {
        if (checks != null) {
            checks.requireOwn(entity, this);
        }
        return entity.id();
    }

    public WorldParts parts() {
        return parts;
    }

    public AccessPolicy policy() {
        return policy;
    }

    /** Says whether this is the world's own thread using it directly. */
    public boolean isWorld() {
        return policy == AccessPolicy.EVERYTHING;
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
            throw new IllegalStateException(
                    policy.subject() + " is read-only and has no commands. Make the change in a system.");
        }
        return commands;
    }

    public @Nullable BlockTransactions transactions() {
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

    /** Throws unless the component may be used in this way now. */
    public void require(Component component, AccessPolicy.Use use) {
        requireUsable(component);
        policy.require(component, use);
    }

    /** Throws if this is the world's own context, and the world is closed or in the hands of systems. */
    void requireUsable(Component component) {
        if (isWorld() && !parts.guard().isDirect()) {
            parts.guard().requireDirect("An access to " + component);
        }
    }

    /** Returns how many callbacks have returned, which identifies the current one. */
    long callbacks() {
        return callbacks;
    }

    /** Says that a callback has returned, and that the lookups it took may be reused. Nested ones do not count. */
    public void endCallback() {
        if (!isWorld() || !parts.guard().isIterating()) {
            callbacks++;
            reportLookups();
        }
    }

    /** Adds the lookups made since the last call to their components' counters. */
    public void reportLookups() {
        for (ComponentAccess access : accesses) {
            access.reportLookups();
        }
    }

    /** Returns the access to a hot type's component, without looking its class up. */
    ComponentAccess access(HotType hot) {
        @Nullable ComponentAccess[] table = accessBySerial;
        ComponentAccess known = hot.serial() < table.length ? table[hot.serial()] : null;
        return known != null && known.component.isBoundTo(hot.recordClass()) ? known : accessSlowly(hot);
    }

    private ComponentAccess accessSlowly(HotType hot) {
        ComponentAccess access = access(parts.store().components().of(hot.recordClass()));
        access.component.prepareLookups();
        accessBySerial = Arrays.copyOf(accessBySerial, Math.max(accessBySerial.length, hot.serial() + 1));
        accessBySerial[hot.serial()] = access;
        return access;
    }

    ComponentAccess access(Component component) {
        requireUsable(component);
        ComponentAccess access = component.id() < accessById.length ? accessById[component.id()] : null;
        return access != null ? access : newAccess(component);
    }

    private ComponentAccess newAccess(Component component) {
        require(component, AccessPolicy.Use.READ);
        accessById = Arrays.copyOf(accessById, Math.max(accessById.length, component.id() + 1));
        ComponentAccess access = new ComponentAccess(this, component);
        accessById[component.id()] = access;
        accesses = Arrays.copyOf(accesses, accesses.length + 1);
        accesses[accesses.length - 1] = access;
        return access;
    }
}
