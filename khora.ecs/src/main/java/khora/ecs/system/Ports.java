package khora.ecs.system;

import java.util.BitSet;
import java.util.List;
import khora.api.spi.SystemHost;
import khora.api.spi.SystemPort;
import khora.api.spi.Term;
import khora.ecs.access.Core;
import khora.ecs.query.Plan;

/** Opens ports, and hands the world to them between fences. */
public final class Ports implements SystemHost {
    private final Core core;

    /** The owner numbers in use, which go into provisional ids. The world itself has 0. */
    private final BitSet owners = new BitSet();

    public Ports(Core core) {
        this.core = core;
    }

    @Override
    public SystemPort open(String name, List<Term> terms, SystemPort.Mode mode, int minBlockRows, int workers) {
        core.gate().requireIdle("Adding a system");
        int owner = owners.nextClearBit(1);
        if (owner > MAX_SYSTEMS) {
            throw new IllegalStateException("The system \"" + name + "\" is past the limit of " + MAX_SYSTEMS
                    + " systems on one world. Merge some that run over the same entities.");
        }
        Plan plan = new Plan(core.store(), "system", name, terms);
        owners.set(owner);
        return new Port(core, plan, owner, mode, minBlockRows, workers, () -> owners.clear(owner));
    }

    @Override
    public void beginSystems() {
        core.gate().requireIdle("Running systems");
        core.fence().flush();
        core.gate().delegate("Running systems");
    }

    @Override
    public void fence(SystemPort[] ports) {
        core.gate().reclaim();
        core.fence().begin();
        for (SystemPort port : ports) {
            ((Port) port).book();
            core.fence().take(((Port) port).commands);
        }
        core.fence().finish();
    }
}
