package khora.ecs.entity;

/** Knows what the world is in the middle of, and refuses what would be unsafe there. Set by the world's own thread. */
public final class Gate {
    /** A stack overflow could strike half-way through a change, so hooks are stopped well short of one. */
    private static final int MAX_HOOK_DEPTH = 256;

    /** Nested loops, plus one each while delegated, closed or too deep: one test on the fast path covers all. */
    private int holds;

    private int loops;
    private int hooks;
    private boolean tooDeep;

    /** Whether a change was refused for depth. The hooks further up are refused too, or each would dive again. */
    private boolean unwinding;

    private boolean delegated;
    private boolean closed;

    /** Throws unless the world's structure may change now. */
    public void requireStructural(String operation) {
        if (holds != 0) {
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
    }

    /** Throws unless the world is between operations altogether, as it is not inside a hook. */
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
        return !(delegated || closed);
    }

    public boolean isIterating() {
        return loops > 0;
    }

    public boolean isClosed() {
        return closed;
    }

    public void enterLoop() {
        holds++;
        loops++;
    }

    public void leaveLoop() {
        holds--;
        loops--;
    }

    void enterHook() {
        if (++hooks == MAX_HOOK_DEPTH && !tooDeep) {
            tooDeep = true;
            holds++;
        }
    }

    void leaveHook() {
        hooks--;
        if (tooDeep && hooks < (unwinding ? 1 : MAX_HOOK_DEPTH)) {
            tooDeep = unwinding = false;
            holds--;
        }
    }

    /** Hands the world to systems or flows, which reach it through their own scopes. */
    public void delegate(String operation) {
        requireIdle(operation);
        delegated = true;
        holds++;
    }

    public void reclaim() {
        delegated = false;
        holds--;
    }

    public void close() {
        if (!closed) {
            requireIdle("close");
            closed = true;
            holds++;
        }
    }
}
