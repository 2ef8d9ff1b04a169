package khora.scheduler;

import java.util.function.Consumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Supplier;
import khora.api.agent.Importance;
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

    /** Returns how much of {@link #nanos} was in fixed steps. */
    public long stepNanos() {
        return agent.stepNanos();
    }

    /** Changes the agent's importance, between frames. It can be made optional only if its profile allows that. */
    public void setImportance(Importance level) {
        if (level == Importance.OPTIONAL && !agent.profile().mayBeOptional()) {
            throw new IllegalArgumentException("The agent " + agent.profile().name()
                    + " may change the simulation, so it cannot be made optional.");
        }
        if (level != agent.importance()) {
            agent.setImportance(level);
            systems.outdate();
        }
    }

    /** Decides in the clock's place, from the next frame on, whether the agent is skipped: for replaying a run. */
    public void dictateSkip(boolean skip) {
        agent.dictateSkip(skip);
    }

    /** Says whether the agent sat the last frame out, for the budget or for a hard dependency. */
    public boolean satOut() {
        return agent.sitsOut();
    }

    /** Returns the place of the agent's first system in an order in which all could run one after another. */
    public int place() {
        return systems.program().placeOf(agent);
    }

    /** Says whether all of this agent's systems can be running at the same time as all of another's. */
    public boolean mayOverlap(AgentSeat other) {
        return systems.program().mayOverlap(agent, other.agent);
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
        // By the time that its turn comes the agent may have left, and its classes with it.
        return schedule.post(world -> {
            if (systems.isSeated(agent)) {
                work.accept(world);
            }
        });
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
