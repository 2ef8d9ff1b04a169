package khora.scheduler;

import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import khora.api.ecs.Snapshot;
import khora.api.ecs.World;
import khora.api.schedule.Resimulator;
import khora.api.spi.EventReplay;
import khora.api.spi.FrameInputs;
import khora.api.spi.HostedWorld;
import khora.api.spi.ScheduleControl;
import khora.api.spi.ScheduleState;
import khora.api.spi.SystemProbe;
import khora.scheduler.declaration.AgentState;
import khora.scheduler.execution.CompiledSchedule;
import khora.scheduler.execution.ExecutionContext;
import khora.scheduler.execution.FrameState;
import khora.scheduler.execution.OwnWork;
import khora.scheduler.execution.Pass;
import khora.scheduler.execution.SystemRunner;
import khora.scheduler.execution.WorkerPool;
import org.jspecify.annotations.Nullable;

/** Implements the engine's control of a scheduler, and a game's rollbacks. Both run systems outside an ordinary frame. */
final class SchedulerControl implements ScheduleControl {
    private static final List<OwnWork> OWN_WORK = List.of(OwnWork.values());

    private final World world;
    private final EventReplay events;
    private final ScheduleState state;
    private final FrameState frame;
    private final WorkerPool pool;
    private final SystemRegistry systems;
    private final FramePhases phases;
    private final BooleanSupplier postedWork;
    private volatile @Nullable Thread rerunning;
    private BeforeSystems hook = _ -> {};
    private int lastSteps;
    private float lastSeconds;

    SchedulerControl(
            ExecutionContext context,
            ScheduleState state,
            SystemRegistry systems,
            FramePhases phases,
            BooleanSupplier postedWork) {
        world = context.world();
        events = ((HostedWorld) world).eventReplay();
        frame = context.frame();
        pool = context.pool();
        this.state = state;
        this.systems = systems;
        this.phases = phases;
        this.postedWork = postedWork;
    }

    @Override
    public void ignoreUnknownEdges() {
        systems.ignoresUnknownEdges = true;
    }

    @Override
    public boolean isCallerRerunning() {
        Thread frameThread = rerunning;
        return frameThread != null && (frameThread == Thread.currentThread() || pool.currentWorker() != 0);
    }

    /** Implements {@link Resimulator#runFrom}. */
    void runFrom(Snapshot snapshot) {
        long steps = world.step() - snapshot.step();
        if (phases.section() != EventReplay.Section.UPDATE) {
            throw new IllegalStateException(
                    "A rollback cannot begin in a fixed step or while rendering. Begin it in an exclusive system in Phase.INPUT.");
        }
        if (steps < 0 || steps > EventReplay.MAX_ROLLBACK_STEPS) {
            throw new IllegalArgumentException("A rollback goes back 0 to " + EventReplay.MAX_ROLLBACK_STEPS
                    + " steps, and this snapshot is of step " + snapshot.step() + " in a world at step " + world.step()
                    + ".");
        }
        // This throws inside a system that is not exclusive, before anything has changed.
        world.flush();
        boolean inFrame = systems.isInFrame();
        Pass outer = frame.pass();
        Thread outerThread = rerunning;
        float seconds = frame.dt();
        events.beginRollback(snapshot.step());
        try {
            long restoredFrames = restoreKeepingTheFrame(snapshot);
            CompiledSchedule compiled = systems.beginPass();
            rerunning = Thread.currentThread();
            frame.beginPass(Pass.ROLLBACK, frame.alpha());
            phases.stepsAgain(compiled, (int) steps, restoredFrames);
        } finally {
            events.endRollback();
            rerunning = outerThread;
            frame.resumePass(outer);
            frame.beginSection(seconds, state.frames);
            if (!inFrame) {
                systems.endFrame();
            }
        }
    }

    /** Only steps are run again, so the count of frames stays, and so does a request for a mode from outside them. Returns the snapshot's count. */
    private long restoreKeepingTheFrame(Snapshot snapshot) {
        long frames = state.frames;
        synchronized (state) {
            String requested = state.modeForNextFrame;
            world.restore(snapshot);
            state.modeForNextFrame = requested;
        }
        long restored = state.frames;
        state.frames = frames;
        return restored;
    }

    @Override
    public void repeat(FrameInputs inputs, Set<String> agents) {
        frame.setRepeatedAgents(agents);
        boolean dictated = state.requestsDictated;
        CompiledSchedule compiled = systems.beginPass();
        rerunning = Thread.currentThread();
        frame.beginPass(Pass.REPEAT, inputs.alpha());
        state.frameNumber = inputs.number();
        state.requestsDictated = true;
        state.requestedForThisFrame = inputs.mode();
        try {
            phases.input(compiled, inputs.seconds());
            phases.steps(compiled, inputs.steps());
            phases.update(compiled, inputs.seconds());
            phases.render(compiled);
        } finally {
            state.frames++;
            state.requestsDictated = dictated;
            rerunning = null;
            endPass();
        }
    }

    @Override
    public void redraw() {
        CompiledSchedule compiled = systems.beginPass();
        frame.beginPass(Pass.REDRAW, Math.nextDown(1f));
        frame.beginSection(0, 0);
        try {
            phases.render(compiled);
        } finally {
            endPass();
        }
    }

    private void endPass() {
        frame.resumePass(Pass.LIVE);
        systems.endFrame();
    }

    @Override
    public void runPostedWork() {
        var _ = postedWork.getAsBoolean();
    }

    @Override
    public void useWorkers(int count) {
        pool.setActive(count);
    }

    @Override
    public void setProbe(@Nullable SystemProbe probe) {
        frame.setProbe(probe);
    }

    @Override
    public void setBeforeSystems(BeforeSystems next) {
        hook = next;
    }

    void beforeSystems(int steps, float seconds, boolean hadPostedWork) {
        lastSteps = steps;
        lastSeconds = seconds;
        hook.run(hadPostedWork);
    }

    @Override
    public FrameInputs lastInputs() {
        return new FrameInputs(state.frameNumber, lastSteps, lastSeconds, frame.alpha(), state.requestedForThisFrame);
    }

    @Override
    public void takeSystemTimes(Times taker) {
        List<SystemRunner> runners = systems.runners();
        for (int i = 0; i < runners.size(); i++) {
            long nanos = runners.get(i).takeTime();
            AgentState agent = runners.get(i).declaration().agent();
            if (nanos > 0) {
                taker.add(
                        runners.get(i).declaration().name(),
                        agent == null ? null : agent.profile().name(),
                        nanos);
            }
        }
    }

    @Override
    public void takeOwnTimes(Times taker) {
        for (int i = 0; i < OWN_WORK.size(); i++) {
            taker.add(OWN_WORK.get(i).label(), null, frame.takeOwnTime(OWN_WORK.get(i)));
        }
    }
}
