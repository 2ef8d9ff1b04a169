package khora.scheduler;

import java.util.function.Consumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Supplier;
import khora.api.agent.Importance;
import khora.api.ecs.Registration;
import khora.api.ecs.World;
import khora.api.schedule.Phase;
import khora.api.schedule.Reduction;
import khora.api.schedule.Resimulator;
import khora.api.schedule.Schedule;
import khora.api.schedule.SystemBuilder;
import khora.api.spi.ContextLoader;
import khora.api.spi.Owner;
import khora.scheduler.declaration.AgentState;
import khora.scheduler.declaration.DeclarationBuilder;

/** One agent's view of the schedule. The systems added through it are timed, skipped and removed together. */
public final class AgentSeat implements Schedule, AutoCloseable {
    private final Scheduler schedule;
    private final SystemRegistry systems;
    private final AgentState agent;
    private final Owner owner;
    private final Registration registration;

    AgentSeat(Scheduler schedule, SystemRegistry systems, Owner owner, AgentState agent) {
        this.owner = owner;
        this.schedule = schedule;
        this.systems = systems;
        this.agent = agent;
        systems.addAgent(agent);
        registration = owner.onClose(() -> systems.removeAgent(agent));
    }

    /** Returns how long the agent's systems ran in the last frame. */
    public long nanos() {
        return agent.nanos();
    }

    /** Returns how much of {@link #nanos} was spent in fixed steps. */
    public long stepNanos() {
        return agent.stepNanos();
    }

    /** Returns how much of {@link #nanos} was spent in the blocks of amortised systems. */
    public long amortisedNanos() {
        return agent.amortisedNanos();
    }

    /**
     * Returns the share of their blocks that the agent's amortised systems did in the last frame: above 0, and 1 if they
     * had none. Systems are weighted so that {@link #amortisedNanos} over the share estimates the whole work.
     */
    public double shareDone() {
        return agent.shareDone();
    }

    /**
     * Sets the time per frame after which the agent's amortised systems stop. All its systems count towards it. By default
     * there is no limit.
     */
    public void setBudgetMillis(double millis) {
        if (!(millis >= 0)) {
            throw new IllegalArgumentException(
                    "The agent " + agent.profile().name() + " cannot have a budget of " + millis + " ms.");
        }
        agent.setBudget(millis * 1e6);
    }

    /**
     * Changes the agent's importance. Call it between frames.
     *
     * @throws IllegalArgumentException if the level is optional and the agent's profile does not allow that
     */
    public void setImportance(Importance level) {
        if (level == Importance.OPTIONAL && !agent.profile().mayBeOptional()) {
            throw new IllegalArgumentException("The agent " + agent.profile().name()
                    + " may change the simulation, so it cannot be made optional.");
        }
        if (level != agent.importance()) {
            agent.setImportance(level);
            systems.invalidate();
        }
    }

    /**
     * <b>For the engine only; games and plugins should not call this.</b> Forces the agent to be skipped, or to run,
     * whatever the frame budget says, so that a replay skips the same agents as the recorded run.
     *
     * <p>It applies from the next frame until it is called again, and the decision never returns to the budget. The
     * agent is still skipped when a hard dependency is absent or skipped.
     */
    public void dictateSkip(boolean skip) {
        agent.dictateSkip(skip);
    }

    /**
     * Returns whether the whole agent was skipped in the last frame, because the frame was over budget or a hard
     * dependency was absent or skipped.
     */
    public boolean satOut() {
        return agent.isSkipped();
    }

    /**
     * Returns the position of the agent's first system in a serial order of all agents' systems that respects the
     * graph, or -1 if the agent has no systems.
     */
    public int place() {
        return systems.compiled().placeOf(agent);
    }

    /** Returns whether each of this agent's systems can run concurrently with each of the other agent's. */
    public boolean mayOverlap(AgentSeat other) {
        return systems.compiled().mayOverlap(agent, other.agent);
    }

    /**
     * Returns whether the agent {@linkplain #satOut sat out} the last frame, or a failure skipped one of its systems.
     */
    public boolean wasSkipped() {
        return agent.isSkipped() || agent.skippedByFailure();
    }

    /**
     * Returns whether at least one of the agent's systems ran in the last frame and none was skipped. Only then is
     * {@link #nanos} the agent's full cost.
     */
    public boolean ran() {
        return agent.anySystemRan() && !wasSkipped();
    }

    @Override
    public SystemBuilder system(String name) {
        return new DeclarationBuilder(name, agent, system -> systems.add(system, owner));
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
    public Registration onEnter(String mode, Consumer<World> action) {
        return systems.add(new ModeTransitions.Action(mode, true, agent, owner, action));
    }

    @Override
    public Registration onExit(String mode, Consumer<World> action) {
        return systems.add(new ModeTransitions.Action(mode, false, agent, owner, action));
    }

    @Override
    public boolean post(Consumer<World> work) {
        // The agent may be removed, and its plugin unloaded, before the work runs. The work is then dropped.
        return schedule.post(owner, world -> {
            if (systems.isRegistered(agent)) {
                try {
                    ClassLoader previous = ContextLoader.swapFor(work);
                    try {
                        work.accept(world);
                    } finally {
                        ContextLoader.restore(previous);
                    }
                } catch (Throwable e) {
                    schedule.failed("posted work", agent, e);
                }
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

    @Override
    public Resimulator resimulator() {
        return schedule.resimulator();
    }

    /** Removes the agent and all its systems. */
    @Override
    public void close() {
        registration.close();
    }

    @Override
    public int workers() {
        return schedule.workers();
    }
}
