package khora.ecs.entity;

/**
 * Tracks what the world is doing (iterating, running systems, running a hook, or closed) and refuses the calls that
 * would be unsafe then. Only the world's own thread changes it.
 */
public final class MutationGuard {
    /** A stack overflow could strike half-way through a change, so hooks are stopped well short of one. */
    private static final int MAX_HOOK_DEPTH = 256;

    /**
     * The number of reasons to refuse a structural change: one for each open loop, and one each while delegated, closed,
     * or too deep in hooks. The fast path tests only this.
     */
    private int blockers;

    private int loops;
    private int hooks;
    private boolean tooDeep;

    /**
     * Whether a change was refused because hooks were too deep. Changes from the outer hooks are then refused too, or
     * each would recurse again.
     */
    private boolean unwinding;

    /** Neither delegated nor closed. */
    private boolean direct = true;

    private boolean closed;

    /** Throws unless the world's structure may change now. */
    public void requireStructural(String operation) {
        if (blockers != 0) {
            refuse(operation);
        }
    }

    private void refuse(String operation) {
        requireDirect(operation);
        if (tooDeep) {
            unwinding = true;
            throw new IllegalStateException(operation + " was refused because hooks were nested " + MAX_HOOK_DEPTH
                    + " deep. Look for a hook that triggers itself, or go through commands().");
        }
        throw new IllegalStateException(operation
                + " would change the world's structure during iteration. Use block.commands(), or call it after the"
                + " loop.");
    }

    /** Throws unless no operation at all is under way. Inside a hook, one is. */
    public void requireIdle(String operation) {
        requireStructural(operation);
        if (hooks != 0) {
            throw new IllegalStateException(
                    operation + " cannot run inside a hook, where a change is half done. Call it afterwards.");
        }
    }

    /** Throws unless the world may be used directly. */
    public void requireDirect(String operation) {
        if (!isDirect()) {
            throw new IllegalStateException(
                    closed
                            ? operation + " was called on a closed world."
                            : operation + " went to the world itself while systems or flows were running. Use the"
                                    + " block or scope that was handed in, and declare what is touched.");
        }
    }

    public boolean isDirect() {
        return direct;
    }

    public boolean isIterating() {
        return loops > 0;
    }

    public boolean isClosed() {
        return closed;
    }

    public void enterLoop() {
        blockers++;
        loops++;
    }

    public void leaveLoop() {
        blockers--;
        loops--;
    }

    void enterHook() {
        if (++hooks == MAX_HOOK_DEPTH && !tooDeep) {
            tooDeep = true;
            blockers++;
        }
    }

    void leaveHook() {
        hooks--;
        if (tooDeep && hooks < (unwinding ? 1 : MAX_HOOK_DEPTH)) {
            tooDeep = unwinding = false;
            blockers--;
        }
    }

    /** Hands the world to systems or flows, which reach it through their own scopes. */
    public void delegate(String operation) {
        requireIdle(operation);
        direct = false;
        blockers++;
    }

    public void reclaim() {
        direct = !closed;
        blockers--;
    }

    public void close() {
        if (!closed) {
            requireIdle("close");
            closed = true;
            direct = false;
            blockers++;
        }
    }
}
