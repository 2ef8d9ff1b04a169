package khora.ecs.system;

import java.util.BitSet;
import java.util.List;
import khora.api.spi.ScheduleState;
import khora.api.spi.SystemHost;
import khora.api.spi.SystemPort;
import khora.api.spi.Term;
import khora.ecs.access.WorldParts;
import khora.ecs.query.QueryPlan;
import khora.ecs.state.SchedulesPart;

/** Connects systems to the world, hands the world to them between fences, and applies their commands at each fence. */
public final class SystemBindings implements SystemHost {
    private final WorldParts parts;
    private final SchedulesPart schedules;

    /** The owner numbers in use, which go into provisional ids. The world itself has 0. */
    private final BitSet owners = new BitSet();

    public SystemBindings(WorldParts parts, SchedulesPart schedules) {
        this.parts = parts;
        this.schedules = schedules;
    }

    @Override
    public ScheduleState openSchedule() {
        return schedules.open();
    }

    @Override
    public void closeSchedule(ScheduleState state) {
        schedules.close(state);
    }

    @Override
    public long failures() {
        return parts.errors().failures();
    }

    @Override
    public SystemPort open(String name, List<Term> terms, SystemPort.Mode mode, int minBlockRows, int workers) {
        parts.guard().requireIdle("Adding a system");
        int owner = owners.nextClearBit(1);
        if (owner > MAX_SYSTEMS) {
            throw new IllegalStateException("The system \"" + name + "\" is past the limit of " + MAX_SYSTEMS
                    + " systems on one world. Merge some that run over the same entities.");
        }
        QueryPlan plan = new QueryPlan(parts, "system", name, terms);
        owners.set(owner);
        return new SystemBinding(parts, plan, owner, mode, minBlockRows, workers, () -> owners.clear(owner));
    }

    @Override
    public void beginSystems() {
        parts.guard().requireIdle("Running systems");
        parts.fence().flush();
        parts.guard().delegate("Running systems");
        parts.events().beginStage();
    }

    @Override
    public void fence(SystemPort[] systems) {
        parts.guard().reclaim();
        parts.fence().begin();
        for (SystemPort port : systems) {
            ((SystemBinding) port).recordTime();
            parts.fence().take(((SystemBinding) port).commands);
        }
        parts.fence().finish();
    }
}
