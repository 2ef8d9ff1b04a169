package khora.scheduler;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.UndeclaredThrowableException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Supplier;
import khora.api.agent.AgentProfile;
import khora.api.ecs.Registration;
import khora.api.ecs.World;
import khora.api.schedule.Phase;
import khora.api.schedule.Profiler;
import khora.api.schedule.Reduction;
import khora.api.schedule.Resimulator;
import khora.api.schedule.Schedule;
import khora.api.schedule.SystemBuilder;
import khora.api.spi.ContextLoader;
import khora.api.spi.HostedWorld;
import khora.api.spi.Owner;
import khora.api.spi.Owners;
import khora.api.spi.ScheduleState;
import khora.scheduler.declaration.AgentState;
import khora.scheduler.declaration.BlockReduction;
import khora.scheduler.declaration.DeclarationBuilder;
import khora.scheduler.execution.ChunkPolicy;
import khora.scheduler.execution.CompiledSchedule;
import khora.scheduler.execution.ExecutionContext;
import khora.scheduler.execution.FrameState;
import khora.scheduler.execution.ModeRequests;
import khora.scheduler.execution.OwnWork;
import khora.scheduler.execution.Pass;
import khora.scheduler.execution.WorkerPool;
import org.jspecify.annotations.Nullable;

/**
 * Runs a world's systems one frame at a time. The thread that calls {@link #frame} is the <em>frame thread</em>. The
 * caller owns the loop, and can use a {@link Pacer} to time it.
 *
 * <p>A frame runs, in order: posted work, any change of mode, the input phases, the fixed steps that are due, the update phases, the flows,
 * the render phases, and the world's maintenance.
 */
public final class Scheduler implements Schedule, AutoCloseable {

    private final World world;
    private final ExecutionContext context;
    private final FrameState frame;
    private final SystemRegistry systems;
    private final FixedTimestep fixedStep;
    private final Owners owners;
    private final PostedWork posted;
    private final Consumer<SystemFailure> onFailure;
    private final FrameSummary summary = new FrameSummary();
    private final ScheduleState state;
    private final ModeTransitions modes;
    private final ModeSpelling spelling = new ModeSpelling();
    private final FramePhases phases;
    private final SchedulerControl control;
    private volatile boolean closed;
    private boolean running;
    private @Nullable Throwable thrownByHandler;

    Scheduler(SchedulerBuilder settings) {
        if (!(settings.world instanceof HostedWorld hosted)) {
            throw new IllegalArgumentException("A scheduler needs a world that khora.ecs.Worlds made.");
        }
        world = settings.world;
        onFailure = settings.onFailure;
        state = hosted.systemHost().openSchedule();
        frame = new FrameState(settings.clock, state);
        fixedStep = new FixedTimestep(state, settings.stepsPerSecond, settings.maxStepsPerFrame);
        owners = hosted.owners();
        posted = new PostedWork(settings.inboxCapacity, this::runPosted);
        WorkerPool pool = new WorkerPool(settings.workers);
        ModeRequests requests = new ModeRequests(state, hosted.rules(), pool.size(), pool::currentWorker);
        modes = new ModeTransitions(world, state, requests, this::failed);
        context = new ExecutionContext(
                world,
                hosted.systemHost(),
                frame,
                pool,
                requests,
                (system, cause) -> failed(system.name(), system.agent(), cause));
        systems = new SystemRegistry(
                context,
                state,
                modes,
                spelling,
                ChunkPolicy.of(settings.workers, settings.chunksPerWorker, settings.chunksFollowCost));
        phases = new FramePhases(context, state, modes, fixedStep, this::checkSpelling);
        control = new SchedulerControl(context, state, systems, phases, this::runPostedWork);
        state.control = control;
    }

    /** Returns a builder for a scheduler that runs this world. */
    public static SchedulerBuilder builder(World world) {
        return new SchedulerBuilder(world);
    }

    /** Runs a frame of exactly one fixed step, regardless of how much time has passed. */
    public FrameSummary step() {
        requireReady();
        return run(1, fixedStep.seconds());
    }

    /** Runs a frame with as many fixed steps as are due, given the time that has passed since the last frame. */
    public FrameSummary frame(long elapsedNanos) {
        if (elapsedNanos < 0) {
            throw new IllegalArgumentException("A frame cannot last " + elapsedNanos + " ns. Use a monotonic clock.");
        }
        requireReady();
        return run(fixedStep.advance(elapsedNanos), Math.min(elapsedNanos, fixedStep.longestFrameNanos()) / 1e9f);
    }

    private void requireReady() {
        if (closed || running || frame.pass() != Pass.LIVE) {
            throw new IllegalStateException(closed ? "The scheduler is closed." : "A frame is running already.");
        }
    }

    private FrameSummary run(int steps, float seconds) {
        frame.begin(fixedStep.alpha(), ((HostedWorld) world).rules());
        summary.number = frame.number();
        summary.steps = steps;

        summary.failures = 0;
        thrownByHandler = null;
        running = true;
        long failuresBefore = context.host().failures();
        try {
            long beforePhasesNanos = frame.now();
            boolean hadPostedWork = runPostedWork();
            control.beforeSystems(steps, seconds, hadPostedWork);
            frame.addOwnTime(OwnWork.BEFORE_PHASES, beforePhasesNanos);
            runPhases(systems.beginFrame(), steps, seconds);
        } finally {
            state.frames++;
            summary.failures += (int) (context.host().failures() - failuresBefore);
            systems.endFrame();
            frame.end();
            running = false;
        }
        summary.workNanos = frame.elapsedNanos();
        return switch (thrownByHandler) {
            case null -> summary;
            case RuntimeException e -> throw e;
            case Error e -> throw e;
            default -> throw new UndeclaredThrowableException(thrownByHandler);
        };
    }

    private boolean runPostedWork() {
        boolean any = posted.run();
        world.flush();
        return any;
    }

    private void runPhases(CompiledSchedule compiled, int steps, float seconds) {
        phases.input(compiled, seconds);
        long stepsBegan = frame.now();
        phases.steps(compiled, steps);
        summary.stepNanos = frame.now() - stepsBegan;
        phases.update(compiled, seconds);
        phases.render(compiled);
        long maintenanceNanos = frame.now();
        frame.beginSpan(0);
        world.maintain();
        frame.endSpan(0, "(maintenance)", 0);
        frame.addOwnTime(OwnWork.MAINTENANCE, maintenanceNanos);
    }

    private void checkSpelling() {
        if (spelling.isDue(state.mode)) {
            spelling.check(state.mode, systems.usersByMode());
        }
    }

    private void runPosted(Consumer<World> work) {
        ClassLoader previous = ContextLoader.swapFor(work);
        try {
            work.accept(world);
        } catch (Throwable e) {
            report(new SystemFailure("posted work", null, frame.number(), e));
        } finally {
            ContextLoader.restore(previous);
        }
    }

    void failed(String system, @Nullable AgentState agent, Throwable cause) {
        report(new SystemFailure(system, agent == null ? null : agent.profile().name(), frame.number(), cause));
    }

    private void report(SystemFailure failure) {
        if (frame.pass() == Pass.REPEAT && !(failure.getCause() instanceof OutOfMemoryError)) {
            return;
        }
        summary.failures++;
        if (failure.getCause() instanceof OutOfMemoryError exhausted) {
            // The system that hit a full heap is not necessarily the one that filled it, and the next frame would fail
            // too. So the error bypasses the handler and is thrown when the frame ends.
            thrownByHandler = exhausted;
            return;
        }
        try {
            onFailure.accept(failure);
        } catch (Throwable e) {
            thrownByHandler = thrownByHandler == null ? e : thrownByHandler;
        }
    }

    /** Builds the graph now instead of in the next frame, and throws if an edge names no system. */
    public void prepare() {
        systems.compiled();
    }

    /**
     * Sets how long a frame may run before optional agents that have not started are skipped. It is also the deadline
     * that amortised systems keep. By default there is no limit.
     */
    public void setBudget(Duration budget) {
        frame.setBudget(budget.toNanos());
    }

    /** Says that the next frame began this long ago, with work of the caller's that counts towards its deadline. */
    public void addTimeBeforeFrame(long nanos) {
        frame.addTimeBefore(nanos);
    }

    /** Says that the last frame needed this much more time, such as to present it. Amortised systems leave room for it. */
    public void addTimeAfterFrame(long nanos) {
        frame.addTimeAfter(nanos);
    }

    /** Changes the rate of the fixed step. Call it before the first frame. */
    public void setStepsPerSecond(int rate) {
        fixedStep.setRate(SchedulerBuilder.requireStepRate(rate));
    }

    /** Returns the rate of the fixed step. */
    public int stepsPerSecond() {
        return fixedStep.rate();
    }

    /** Changes how many fixed steps one frame may run. A lower frame rate needs more. Call it between frames. */
    public void setMaxStepsPerFrame(int steps) {
        if (steps < 1) {
            throw new IllegalArgumentException("maxStepsPerFrame must be at least 1, not " + steps + ".");
        }
        fixedStep.setMaxSteps(steps);
    }

    /**
     * Sets the profiler that is told when each piece of work begins and ends, or null for none. Call it between frames.
     */
    public void setProfiler(@Nullable Profiler profiler) {
        frame.setProfiler(profiler);
    }

    /** Registers an agent, and returns the schedule through which it adds its systems. */
    public AgentSeat seat(AgentProfile profile) {
        return seat(profile, "");
    }

    /**
     * Registers an agent in a named group. Its systems count as declared after the game's, and groups are ordered by
     * name, so the order of conflicting systems does not depend on which plugin loaded first. The empty name is the
     * game's own group.
     */
    public AgentSeat seat(AgentProfile profile, String group) {
        return new AgentSeat(this, systems, owners.current(), new AgentState(profile, group));
    }

    /** Returns the number of threads that run chunks, the frame thread included. */
    @Override
    public int workers() {
        return context.pool().size();
    }

    @Override
    public Resimulator resimulator() {
        ((HostedWorld) world).eventReplay().remember();
        return control::runFrom;
    }

    /** Returns the worker threads, which do not include the frame thread. */
    public List<Thread> workerThreads() {
        return context.pool().threads();
    }

    /** Returns how many chunks a worker has run so far. Worker 0 is the frame thread. */
    public long chunksRun(int worker) {
        return context.chunksRun(worker);
    }

    @Override
    public SystemBuilder system(String name) {
        Owner owner = owners.current();
        return new DeclarationBuilder(name, null, system -> systems.add(system, owner));
    }

    @Override
    public Phase addPhaseBefore(Phase anchor, String name) {
        return systems.addPhase(anchor, false, name, owners.current());
    }

    @Override
    public Phase addPhaseAfter(Phase anchor, String name) {
        return systems.addPhase(anchor, true, name, owners.current());
    }

    @Override
    public String mode() {
        return frame.mode();
    }

    @Override
    public void setMode(String mode) {
        context.modes().request(requireNonNull(mode, "mode"));
    }

    @Override
    public Registration onEnter(String mode, Consumer<World> action) {
        return systems.add(new ModeTransitions.Action(mode, true, null, owners.current(), action));
    }

    @Override
    public Registration onExit(String mode, Consumer<World> action) {
        return systems.add(new ModeTransitions.Action(mode, false, null, owners.current(), action));
    }

    @Override
    public boolean post(Consumer<World> work) {
        return post(owners.current(), work);
    }

    boolean post(Owner owner, Consumer<World> work) {
        return !closed && (control.isCallerRerunning() || posted.offer(owner, work));
    }

    @Override
    public Reduction reduction(double identity, DoubleBinaryOperator combine) {
        return new BlockReduction(identity, combine);
    }

    @Override
    public <S> Supplier<S> perWorker(Supplier<S> factory) {
        AtomicReferenceArray<S> values = new AtomicReferenceArray<>(workers());
        for (int worker = 0; worker < values.length(); worker++) {
            values.set(worker, factory.get());
        }
        return () -> values.getPlain(context.pool().currentWorker());
    }

    /** Removes the systems and stops the workers. The world stays open. */
    @Override
    public void close() {
        if (!closed) {
            systems.close();
            closed = true;
            state.control = null;
            context.host().closeSchedule(state);
            context.pool().close();
        }
    }
}
