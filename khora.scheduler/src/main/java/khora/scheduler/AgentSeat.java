package khora.scheduler;

import java.util.function.Consumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Supplier;
import khora.api.ecs.World;
import khora.api.schedule.Phase;
import khora.api.schedule.Reduction;
import khora.api.schedule.Schedule;
import khora.api.schedule.SystemBuilder;
import khora.scheduler.declaration.AgentState;
import khora.scheduler.declaration.Declarer;

/** The schedule as one agent sees it. The systems added here are timed, skipped and removed together. */
public final class AgentSeat implements Schedule, AutoCloseable {
    private final Schedule schedule;
    private final Systems systems;
    private final AgentState agent;

    AgentSeat(Schedule schedule, Systems systems, AgentState agent) {
        this.schedule = schedule;
        this.systems = systems;
        this.agent = agent;
        systems.addAgent(agent);
    }

    /** Returns how long the agent's systems ran in the last frame. */
    public long nanos() {
        return agent.nanos();
    }

    /** Says whether the agent was skipped in the last frame, for the budget, a hard dependency or a failure. */
    public boolean wasSkipped() {
        return agent.sitsOut() || agent.lostASystem();
    }

    /** Says whether {@link #nanos} is a cost: some system of the agent ran in the last frame, and none was skipped. */
    public boolean ran() {
        return agent.wasCharged() && !wasSkipped();
    }

    @Override
    public SystemBuilder system(String name) {
        return new Declarer(name, agent, systems::add);
    }

    @Override
    public Phase addPhaseBefore(Phase anchor, String name) {
        throw noPhases();
    }

    @Override
    public Phase addPhaseAfter(Phase anchor, String name) {
        throw noPhases();
    }

    private IllegalStateException noPhases() {
        return new IllegalStateException("The agent " + agent.profile().name()
                + " cannot add a phase, which would outlive it. Order its systems with edges.");
    }

    @Override
    public String mode() {
        return schedule.mode();
    }

    @Override
    public void setMode(String mode) {
        schedule.setMode(mode);
    }

    @Override
    public boolean post(Consumer<World> work) {
        return schedule.post(work);
    }

    @Override
    public Reduction reduction(double identity, DoubleBinaryOperator combine) {
        return schedule.reduction(identity, combine);
    }

    @Override
    public <S> Supplier<S> perWorker(Supplier<S> factory) {
        return schedule.perWorker(factory);
    }

    /** Removes the agent and all its systems. */
    @Override
    public void close() {
        systems.removeAgent(agent);
    }
}
