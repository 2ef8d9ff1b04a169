package khora.scheduler;

import java.util.function.BooleanSupplier;
import khora.api.ecs.Snapshot;
import khora.api.ecs.World;
import khora.api.schedule.Resimulator;
import khora.api.spi.EventReplay;
import khora.api.spi.HostedWorld;
import khora.api.spi.ScheduleState;
import khora.scheduler.execution.CompiledSchedule;
import khora.scheduler.execution.ExecutionContext;
import khora.scheduler.execution.FrameState;
import khora.scheduler.execution.Pass;
import khora.scheduler.execution.WorkerPool;
import org.jspecify.annotations.Nullable;

/**
 * <b>For the engine only.</b> Runs steps and frames again, and draws a paused game. Frame thread,
 * unless a method says otherwise.
 */
public final class Reruns {
    private final World world;
    private final EventReplay events;
    private final ScheduleState state;
    private final FrameState frame;
    private final WorkerPool pool;
    private final SystemRegistry systems;
    private final FramePhases phases;
    private final BooleanSupplier postedWork;
    private volatile @Nullable Thread rerunning;

    Reruns(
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

    /** Says whether the calling thread is running a step or a frame again. Any thread. */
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

    /** Runs a frame again, from after its posted work. Only what can change the simulation takes part. */
    public void repeat(FrameInputs inputs) {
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

    /** Runs the flows, and the systems of the render phases that only draw, without any time passing. */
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

    /** Runs now the work that has been posted for the next frame, and says whether there was any. */
    public boolean runPostedWork() {
        return postedWork.getAsBoolean();
    }

    /** Has only so many of the workers take work from now on. */
    public void useWorkers(int count) {
        pool.setActive(count);
    }

    /** Has systems run one after another from now on, with a probe in between, or with null side by side again. */
    public void setProbe(@Nullable SystemProbe probe) {
        frame.setProbe(probe);
    }
}
