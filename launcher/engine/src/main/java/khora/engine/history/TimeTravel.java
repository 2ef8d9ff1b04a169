package khora.engine.history;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import khora.api.spi.Injection;
import khora.api.spi.Notice;
import khora.engine.agent.AgentRegistry;
import khora.engine.agent.EngineServices;
import khora.engine.frame.FrameStats;
import khora.engine.history.KeptFrame.Conditions;
import khora.engine.input.Injections;
import khora.engine.input.InputState;
import org.jspecify.annotations.Nullable;

/**
 * Moves the engine between its present and its past. It feeds each frame to the {@link History} and the {@link SyncTest}, and
 * gives a reloaded game the kept input again. Frame thread.
 */
public final class TimeTravel {
    /**
     * What is asked for.
     *
     * @param seconds how much history to keep, or 0 for none
     * @param playbackSeconds how much of it a reloaded game runs again
     * @param syncFrames how many frames the sync test goes back, or 0 for no test
     * @param workers how many of the scheduler's workers the run itself uses
     */
    public record Options(double seconds, long maxBytes, double playbackSeconds, int syncFrames, int workers) {}

    /** The input as it was when the present was left. The player's keys have gone on from there. */
    private record Present(InputState.Copy input, InputState.Sample sample) {}

    private final Rewinder rewinder;
    private final Injections injections;
    private final Runnable beforeRewind;
    private final double playbackSeconds;
    private final @Nullable History history;
    private final @Nullable SyncTest syncTest;
    private final @Nullable StepChecksums checksums;
    private Supplier<List<Record>> singletonsOfGame = List::of;

    /** Whether the world follows from the frames so far, by what they keep. */
    private boolean follows;

    private long epochsSeen;
    private int codeSeen;
    private long restoresSeen;
    private long firstStep;
    private long accumulated;
    private @Nullable Present present;

    /** The conditions at the step that the world has been taken to, or null if it is in the present. */
    private @Nullable Conditions past;

    private @Nullable Playback playback;

    public TimeTravel(
            Options options,
            EngineServices services,
            InputState input,
            AgentRegistry agents,
            Injections injections,
            Runnable beforeRewind,
            Consumer<Notice> notices) {
        this.injections = injections;
        this.beforeRewind = beforeRewind;
        rewinder = new Rewinder(services, input, agents);
        playbackSeconds = options.playbackSeconds();
        history = options.seconds() > 0 ? new History(rewinder, options.seconds(), options.maxBytes(), notices) : null;
        syncTest = options.syncFrames() > 0
                ? new SyncTest(rewinder, options.syncFrames(), options.workers(), notices)
                : null;
        checksums = history != null && playbackSeconds > 0 ? new StepChecksums(rewinder, notices) : null;
        if (checksums != null) {
            rewinder.hosted.scheduleState().stepListener = checksums;
        }
        if (keepsFrames()) {
            rewinder.control.setBeforeSystems(this::beforeSystems);
        }
    }

    public boolean keepsFrames() {
        return history != null || syncTest != null;
    }

    /** Names the singletons that the running version of the game has set up. */
    public void setSingletonsOfGame(Supplier<List<Record>> singletons) {
        singletonsOfGame = singletons;
    }

    /** Puts the input of a playback's next frame in place and returns its time, or returns nothing if the frame is live. */
    public OptionalLong beginFrame() {
        OptionalLong nanos =
                playback == null ? OptionalLong.empty() : OptionalLong.of(playback.beginFrame(rewinder, injections));
        accumulated = rewinder.hosted.scheduleState().accumulated;
        return nanos;
    }

    private void beforeSystems(boolean hadPostedWork) {
        int code = rewinder.conditions().code();
        boolean unbroken = follows
                && epochsSeen == rewinder.hosted.sumOfEpochs()
                && !hadPostedWork
                && code == codeSeen
                && restoresSeen == rewinder.restores();
        codeSeen = code;
        restoresSeen = rewinder.restores();
        firstStep = rewinder.world.step();
        if (history != null) {
            history.beforeSystems(unbroken);
        }
        if (syncTest != null) {
            syncTest.beforeSystems(unbroken);
        }
    }

    /** Keeps the frame that has just run. Returns true if it has ended a playback after which the game is to pause. */
    boolean frameEnded(FrameStats stats) {
        List<Injection> made = injections.takeMade();
        if (!keepsFrames()) {
            return false;
        }
        follows = restoresSeen == rewinder.restores();
        KeptFrame frame = new KeptFrame(
                firstStep,
                rewinder.control.lastInputs(),
                stats.elapsedNanos,
                accumulated,
                rewinder.input.sample(),
                made,
                rewinder.conditions(),
                follows);
        if (history != null) {
            history.frameEnded(frame);
        }
        if (checksums != null) {
            checksums.dropBefore(firstKept());
        }
        if (syncTest != null) {
            syncTest.frameEnded(frame);
        }
        epochsSeen = rewinder.hosted.sumOfEpochs();
        return playback != null && playback.isOver() && endPlayback();
    }

    private boolean endPlayback() {
        Playback ended = requireNonNull(playback);
        playback = null;
        requireNonNull(checksums).endComparing(ended.firstStep);
        injections.ignoreEvents(false);
        takeUpThePlayersInput();
        return ended.pausesAtTheEnd;
    }

    private void takeUpThePlayersInput() {
        Present left = requireNonNull(present);
        rewinder.input.restore(left.input, left.sample);
        present = null;
        follows = false;
    }

    /** Says whether the sync test has found a difference. Any thread. */
    boolean hasFailed() {
        return syncTest != null && syncTest.hasFailed();
    }

    long step() {
        return rewinder.world.step();
    }

    long firstKept() {
        return history == null || history.isEmpty() ? step() : history.firstStep();
    }

    long lastKept() {
        return history == null || past == null ? step() : history.lastStep();
    }

    /** Takes the world to a step, or to the nearest that is kept. */
    void goTo(long step) {
        noticeLoads();
        if (history == null || history.isEmpty()) {
            throw new IllegalStateException(
                    history == null
                            ? "No history is kept. Start the game with --inspect, or with --set history.enabled=true."
                            : "The history holds nothing.");
        }
        if (Math.clamp(step, firstKept(), lastKept()) != step() && leaveThePresent(history)) {
            past = history.goTo(Math.clamp(step, history.firstStep(), history.lastStep()));
        }
    }

    /** Returns false if there is no past to go to. */
    private boolean leaveThePresent(History kept) {
        if (past == null) {
            if (playback != null) {
                var _ = endPlayback();
            }
            beforeRewind.run();
            // The work belongs to the present, and would otherwise run in whatever step the game goes on from.
            rewinder.control.runPostedWork();
            var _ = injections.takeMade();
            follows = false;
            kept.keepThePresent();
            present = kept.isEmpty() ? null : new Present(rewinder.input.copy(), rewinder.input.sample());
            restoresSeen = rewinder.restores();
        }
        return !kept.isEmpty();
    }

    /** A load while the game is paused makes the loaded world the present. */
    void noticeLoads() {
        if (history != null && restoresSeen != rewinder.restores()) {
            restoresSeen = rewinder.restores();
            follows = false;
            goOn();
            history.dropIfTheWorldHasJumped();
        }
    }

    /** Makes the step that the world is at the present, and drops the steps after it. */
    void goOn() {
        if (past != null) {
            requireNonNull(history).dropTheFuture();
            missingSingletons(past).forEach(rewinder.world::setSingleton);
            past = null;
            takeUpThePlayersInput();
        }
    }

    /** Returns the singletons that code which has come since would have made, and relies on. */
    private List<Record> missingSingletons(Conditions then) {
        Conditions now = rewinder.conditions();
        return then.code() == now.code()
                ? List.of()
                : Stream.concat(
                                rewinder.singletonsOfAgents(),
                                then.game() == now.game() ? Stream.of() : singletonsOfGame.get().stream())
                        .filter(value -> !rewinder.world.hasSingleton(value.getClass()))
                        .toList();
    }

    /** Draws the paused game. Singletons that its past lacks are there only meanwhile, so the past stays as it was. */
    void redraw() {
        List<Record> lent = past == null ? List.of() : missingSingletons(past);
        lent.forEach(rewinder.world::setSingleton);
        try {
            rewinder.control.redraw();
        } finally {
            lent.forEach(value -> rewinder.world.removeSingleton(value.getClass()));
        }
    }

    /** Reloads the game. Returns true if it is now being given the kept input again. */
    boolean reload(Runnable reload, boolean paused) {
        noticeLoads();
        rewinder.duringReload(reload);
        if (history == null || checksums == null || history.isEmpty()) {
            return false;
        }
        Playback interrupted = playback;
        long from = interrupted != null
                ? interrupted.firstStep
                : past != null ? step() : step() - Math.round(playbackSeconds * rewinder.scheduler.stepsPerSecond());
        if (interrupted == null && !leaveThePresent(history)) {
            return false;
        }
        List<History.Entry> entries = history.takeFrom(from);
        missingSingletons(requireNonNull(entries.getFirst().keyframe()).conditions)
                .forEach(rewinder.world::setSingleton);
        past = null;
        follows = false;
        playback = new Playback(entries, interrupted, paused || (interrupted != null && interrupted.pausesAtTheEnd));
        injections.ignoreEvents(true);
        if (playback.isOver()) {
            var _ = endPlayback();
            return false;
        }
        checksums.beginComparing();
        return true;
    }
}
