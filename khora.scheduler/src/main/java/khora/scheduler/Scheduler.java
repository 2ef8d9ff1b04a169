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
import khora.api.ecs.World;
import khora.api.schedule.Frame;
import khora.api.schedule.Phase;
import khora.api.schedule.Profiler;
import khora.api.schedule.Reduction;
import khora.api.schedule.Schedule;
import khora.api.schedule.SystemBuilder;
import khora.api.spi.HostedWorld;
import khora.scheduler.declaration.AgentState;
import khora.scheduler.declaration.BlockReduction;
import khora.scheduler.declaration.Declaration;
import khora.scheduler.declaration.Declarer;
import khora.scheduler.execution.Chunking;
import khora.scheduler.execution.Context;
import khora.scheduler.execution.Crew;
import khora.scheduler.execution.FrameState;
import khora.scheduler.execution.Inbox;
import khora.scheduler.execution.Program;
import org.jspecify.annotations.Nullable;

/**
 * Runs a world's systems one frame at a time. Whichever thread calls {@link #frame} is the frame thread; a {@link Pacer}
 * makes a loop of it.
 *
 * <p>A frame is: posted work, the input phases, the fixed steps, the update phases, the flows, the render phases, and
 * the world's maintenance.
 */
public final class Scheduler implements Schedule, AutoCloseable {
    private final World world;
    private final Context context;
    private final FrameState frame;
    private final Systems systems;
    private final FixedStep fixedStep;
    private final Inbox<Consumer<World>> inbox;
    private final Consumer<Consumer<World>> postedWork = this::doPosted;
    private final Consumer<SystemFailure> onFailure;
    private final FrameSummary summary = new FrameSummary();
    private volatile String nextMode = DEFAULT_MODE;
    private volatile boolean closed;
    private boolean running;
    private @Nullable Throwable thrownByHandler;

    Scheduler(SchedulerBuilder settings) {
        if (!(settings.world instanceof HostedWorld hosted)) {
            throw new IllegalArgumentException("A scheduler needs a world that khora.ecs.Worlds made.");
        }
        world = settings.world;
        onFailure = settings.onFailure;
        frame = new FrameState(settings.clock);
        fixedStep = new FixedStep(settings.stepsPerSecond, settings.maxStepsPerFrame);
        inbox = new Inbox<>(settings.inboxCapacity);
        context = new Context(world, hosted.systemHost(), frame, new Crew(settings.workers), this::systemFailed);
        systems = new Systems(
                context, Chunking.of(settings.workers, settings.chunksPerWorker, settings.chunksFollowCost));
    }

    /** Begins a scheduler for a world. */
    public static SchedulerBuilder builder(World world) {
        return new SchedulerBuilder(world);
    }

    /** Runs a frame of exactly one fixed step, whatever the time. */
    public FrameSummary step() {
        requireReady();
        return run(1, fixedStep.seconds());
    }

    /** Runs a frame with as many fixed steps as the time since the last one has made due. */
    public FrameSummary frame(long elapsedNanos) {
        if (elapsedNanos < 0) {
            throw new IllegalArgumentException("A frame cannot last " + elapsedNanos + " ns. Use a monotonic clock.");
        }
        requireReady();
        return run(fixedStep.advance(elapsedNanos), Math.min(elapsedNanos, fixedStep.longestFrameNanos()) / 1e9f);
    }

    private void requireReady() {
        if (closed || running) {
            throw new IllegalStateException(closed ? "The scheduler is closed." : "A frame is running already.");
        }
    }

    private FrameSummary run(int steps, float seconds) {
        frame.begin(fixedStep.alpha());
        summary.number = frame.number();
        summary.steps = steps;
        summary.failures = 0;
        thrownByHandler = null;
        running = true;
        try {
            inbox.drain(postedWork);
            world.flush();
            frame.setMode(nextMode);
            runPhases(systems.beginFrame(), steps, seconds);
        } finally {
            systems.endFrame();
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

    private void runPhases(Program program, int steps, float seconds) {
        frame.beginSection(seconds, frame.number());
        program.run(Phase.INPUT);
        long stepsBegan = frame.now();

        for (int step = 0; step < steps; step++) {
            frame.beginSection(fixedStep.seconds(), world.step());
            frame.setStepInFrame(step);
            program.run(Phase.SIMULATE);
            world.advanceStep();
        }
        frame.setStepInFrame(Frame.NOT_A_STEP);
        summary.stepNanos = frame.now() - stepsBegan;
        frame.beginSection(seconds, frame.number());
        program.run(Phase.UPDATE);
        frame.beginPiece(0);
        world.publishViews();
        frame.endPiece(0, "(flows)", 0);
        program.run(Phase.RENDER);
        frame.beginPiece(0);
        world.maintain();
        frame.endPiece(0, "(maintenance)", 0);
    }

    private void doPosted(Consumer<World> work) {
        try {
            work.accept(world);
        } catch (Throwable e) {
            report(new SystemFailure("posted work", null, frame.number(), e));
        }
    }

    private void systemFailed(Declaration system, Throwable cause) {
        String agent = system.agent() == null ? null : system.agent().profile().name();
        report(new SystemFailure(system.name(), agent, frame.number(), cause));
    }

    private void report(SystemFailure failure) {
        summary.failures++;
        if (failure.getCause() instanceof OutOfMemoryError exhausted) {
            // It is nobody's fault in particular, and the next frame would fare no better.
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
        systems.program();
    }

    /** Sets how long a frame may have run before optional agents are skipped. There is no limit at first. */
    public void setBudget(Duration budget) {
        frame.setBudget(budget.toNanos());
    }

    /** Changes how many steps one frame may run, as a longer frame target needs. Call it between frames. */
    public void setMaxStepsPerFrame(int steps) {
        if (steps < 1) {
            throw new IllegalArgumentException("maxStepsPerFrame must be at least 1, not " + steps + ".");
        }
        fixedStep.setMaxSteps(steps);
    }

    /** Sets who is told of each piece of work, or nobody. Call it between frames. */
    public void setProfiler(@Nullable Profiler profiler) {
        frame.setProfiler(profiler);
    }

    /** Seats an agent in the graph. */
    public AgentSeat seat(AgentProfile profile) {
        return seat(profile, "");
    }

    /** Seats an agent whose systems count as declared after the game's, and among other such by the name of their group. */
    public AgentSeat seat(AgentProfile profile, String group) {
        return new AgentSeat(this, systems, new AgentState(profile, group));
    }

    /** Returns the number of threads that run chunks, the frame thread included. */
    public int workers() {
        return context.crew().size();
    }

    /** Returns the threads that run chunks, the frame thread aside. */
    public List<Thread> workerThreads() {
        return context.crew().threads();
    }

    /** Returns how many chunks a worker has run so far. Worker 0 is the frame thread. */
    public long chunksRun(int worker) {
        return context.chunksRun(worker);
    }

    @Override
    public SystemBuilder system(String name) {
        return new Declarer(name, null, systems::add);
    }

    @Override
    public Phase addPhaseBefore(Phase anchor, String name) {
        return systems.addPhase(anchor, false, name);
    }

    @Override
    public Phase addPhaseAfter(Phase anchor, String name) {
        return systems.addPhase(anchor, true, name);
    }

    @Override
    public String mode() {
        return frame.mode();
    }

    @Override
    public void setMode(String mode) {
        nextMode = requireNonNull(mode, "mode");
    }

    @Override
    public boolean post(Consumer<World> work) {
        return !closed && inbox.offer(work);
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
        return () -> values.getPlain(context.crew().currentWorker());
    }

    /** Removes the systems and stops the workers. The world stays open. */
    @Override
    public void close() {
        if (!closed) {
            systems.close();
            closed = true;
            context.crew().close();
        }
    }
}
