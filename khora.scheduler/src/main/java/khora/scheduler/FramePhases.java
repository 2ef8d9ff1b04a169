package khora.scheduler;

import static java.util.Objects.requireNonNullElse;

import java.util.function.Consumer;
import khora.api.ecs.World;
import khora.api.schedule.Frame;
import khora.api.schedule.Phase;
import khora.api.spi.EventReplay;
import khora.api.spi.EventReplay.Section;
import khora.api.spi.HostedWorld;
import khora.api.spi.ScheduleState;
import khora.api.spi.SystemProbe;
import khora.scheduler.execution.CompiledSchedule;
import khora.scheduler.execution.ExecutionContext;
import khora.scheduler.execution.FrameState;
import khora.scheduler.execution.ModeRequests;
import khora.scheduler.execution.OwnWork;
import khora.scheduler.execution.Pass;

/** Runs the parts of a frame, for a live one and for one that is run again. Frame thread. */
final class FramePhases {
    private final World world;
    private final EventReplay events;
    private final ScheduleState state;
    private final FrameState frame;
    private final ModeRequests requests;
    private final ModeTransitions modes;
    private final FixedTimestep fixedStep;
    private final Runnable afterModeChange;
    private final OutsideModes outsideModes = new OutsideModes();
    private final Consumer<String> repeatRequest;

    /** The part of a frame that is running, or that ran last. */
    private Section section = Section.UPDATE;

    FramePhases(
            ExecutionContext context,
            ScheduleState state,
            ModeTransitions modes,
            FixedTimestep fixedStep,
            Runnable afterModeChange) {
        world = context.world();
        events = ((HostedWorld) world).eventReplay();
        frame = context.frame();
        requests = context.modes();
        this.state = state;
        this.modes = modes;
        this.fixedStep = fixedStep;
        repeatRequest = modes::repeatRequest;
        this.afterModeChange = afterModeChange;
    }

    Section section() {
        return section;
    }

    private void enter(Section next) {
        section = next;
        events.enter(next);
    }

    /** Changes the mode if that was asked for, and runs the input phases. */
    void input(CompiledSchedule compiled, float seconds) {
        enter(Section.STEP);
        String before = requireNonNullElse(state.modeForNextStep, state.mode);
        modes.beforeFrame();
        if (frame.pass() == Pass.LIVE) {
            String requested = state.requestedForThisFrame;
            outsideModes.beginFrame(world.step(), state.frames, before.equals(requested) ? null : requested);
        }
        modeMayHaveChanged();
        enter(Section.UPDATE);
        frame.beginSection(seconds, state.frames);
        compiled.run(Phase.INPUT);
    }

    private void modeMayHaveChanged() {
        afterModeChange.run();
        SystemProbe probe = frame.probe();
        if (probe != null) {
            probe.afterModeActions();
        }
    }

    void steps(CompiledSchedule compiled, int count) {
        ScheduleState.StepListener listener = state.stepListener;
        beginSteps();
        try {
            for (int step = 0; step < count; step++) {
                if (listener != null) {
                    listener.beforeStep();
                }
                step(compiled, step);
            }
        } finally {
            endSteps();
        }
    }

    /** Runs a rollback's steps, each after what had reached it from outside. The restored world had had so many frames. */
    void stepsAgain(CompiledSchedule compiled, int count, long restoredFrames) {
        if (state.stepListener != null) {
            state.stepListener.beforeRollback();
        }
        beginSteps();
        try {
            for (int step = 0; step <= count; step++) {
                events.resendOutsideEvents();
                outsideModes.forEachAt(world.step(), step == 0 ? restoredFrames : 0, repeatRequest);
                if (step < count) {
                    step(compiled, step);
                }
            }
        } finally {
            endSteps();
        }
    }

    private void beginSteps() {
        enter(Section.STEP);
        requests.setSimulating(true);
    }

    private void step(CompiledSchedule compiled, int inFrame) {
        modes.beforeStep();
        modeMayHaveChanged();
        frame.beginSection(fixedStep.seconds(), world.step());
        frame.setStepInFrame(inFrame);
        compiled.run(Phase.SIMULATE);
        world.advanceStep();
    }

    private void endSteps() {
        if (state.stepListener != null) {
            state.stepListener.afterSteps();
        }
        requests.setSimulating(false);
        frame.setStepInFrame(Frame.NOT_A_STEP);
        enter(Section.UPDATE);
    }

    void update(CompiledSchedule compiled, float seconds) {
        frame.beginSection(seconds, state.frames);
        compiled.run(Phase.UPDATE);
    }

    /** Runs the flows, unless the frame is being run again, and the render phases. */
    void render(CompiledSchedule compiled) {
        enter(Section.RENDER);
        try {
            if (!frame.isRerun()) {
                long flowsNanos = frame.now();
                frame.beginSpan(0);
                world.publishViews();
                frame.endSpan(0, "(flows)", 0);
                frame.addOwnTime(OwnWork.FLOWS, flowsNanos);
            }
            compiled.run(Phase.RENDER);
        } finally {
            enter(Section.UPDATE);
        }
    }
}
