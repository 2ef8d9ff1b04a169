package khora.engine.history;

import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import khora.api.inspect.TimeControl;
import khora.api.spi.Injection;
import khora.api.spi.Notice;
import khora.engine.frame.FrameStats;
import khora.engine.frame.FrameTasks;
import khora.engine.input.Injections;
import org.jspecify.annotations.Nullable;

/** Takes requests to pause, step and rewind from any thread, and serves them on the frame thread before a frame. */
public final class TimeRequests implements TimeControl {
    private record Request(Runnable action, CompletableFuture<Long> result) {}

    private final TimeTravel travel;
    private final Injections injections;
    private final FrameTasks tasks;
    private final boolean isReplay;
    private final Consumer<Notice> notices;
    private final Queue<Request> requests = new ConcurrentLinkedQueue<>();

    // A steady frame allocates nothing, so the status is kept in pieces. This object's lock guards them.
    private long step;
    private long firstKept;
    private long lastKept;
    private volatile boolean paused;
    private volatile boolean closed;

    /** The request whose new frames are being run, and how many steps of it are left. */
    private @Nullable Request stepping;

    private long stepsLeft;

    public TimeRequests(
            TimeTravel travel, Injections injections, FrameTasks tasks, boolean isReplay, Consumer<Notice> notices) {
        this.travel = travel;
        this.injections = injections;
        this.tasks = tasks;
        this.isReplay = isReplay;
        this.notices = notices;
    }

    @Override
    public synchronized Status status() {
        return new Status(step, paused, firstKept, lastKept);
    }

    /** Makes what {@link #status} returns that of the world. */
    public synchronized void publish() {
        step = travel.step();
        firstKept = travel.firstKept();
        lastKept = travel.lastKept();
    }

    @Override
    public CompletableFuture<Long> pause() {
        return request(() -> paused = true);
    }

    @Override
    public CompletableFuture<Long> resume() {
        return request(() -> {
            travel.goOn();
            paused = false;
        });
    }

    @Override
    public CompletableFuture<Long> step(int steps) {
        if (steps < 1 || steps > MAX_STEPS) {
            throw new IllegalArgumentException(
                    "A game goes forward by 1 to " + MAX_STEPS + " steps at a time, not " + steps + ".");
        }
        return request(() -> {
            long target = travel.step() + steps;
            if (travel.lastKept() > travel.step()) {
                travel.goTo(target);
            }
            stepsLeft = Math.max(0, target - travel.step());
            if (stepsLeft > 0) {
                travel.goOn();
            }
            paused = true;
        });
    }

    @Override
    public CompletableFuture<Long> rewind(int steps) {
        if (steps < 1) {
            throw new IllegalArgumentException("A game goes back by at least 1 step, not " + steps + ".");
        }
        return request(() -> pauseAt(travel.step() - steps));
    }

    @Override
    public CompletableFuture<Long> goTo(long target) {
        return request(() -> pauseAt(target));
    }

    private void pauseAt(long target) {
        if (isReplay) {
            throw new IllegalStateException("A replay cannot be rewound.");
        }
        travel.goTo(target);
        paused = true;
    }

    private CompletableFuture<Long> request(Runnable action) {
        Request request = new Request(action, new CompletableFuture<>());
        requests.add(request);
        if (closed) {
            refuseWaiting();
        }
        return request.result;
    }

    /** Sets one field before the next frame. In the past, that drops the steps after it. Any thread. */
    public CompletableFuture<Void> edit(Injection.Edit edit) {
        return CompletableFuture.runAsync(
                () -> {
                    injections.apply(edit);
                    travel.goOn();
                    publish();
                },
                tasks::post);
    }

    /** Serves the requests, and says whether a frame is to run. If none is, the paused game has been drawn. */
    public boolean beforeFrame() {
        if (paused) {
            travel.noticeLoads();
        }
        for (Request next; stepping == null && (next = requests.poll()) != null; ) {
            serve(next);
        }
        if (paused && stepping == null) {
            publish();
            travel.redraw();
            return false;
        }
        return true;
    }

    private void serve(Request request) {
        try {
            request.action.run();
        } catch (IllegalStateException e) {
            notices.accept(Notice.of(Notice.Type.ALERT, "khora", String.valueOf(e.getMessage())));
            request.result.completeExceptionally(e);
            return;
        }
        stepping = request;
        completeIfDone();
    }

    private void completeIfDone() {
        publish();
        Request done = stepping;
        if (done != null && stepsLeft <= 0) {
            stepping = null;
            done.result.complete(travel.step());
        }
    }

    public boolean hasFailedSyncTest() {
        return travel.hasFailed();
    }

    /** Says whether the frame that is about to run is to have exactly one step. */
    public boolean isStepping() {
        return stepping != null;
    }

    /** Is called after everything else of a frame, so that the sync test's time is not the frame's. */
    public void frameEnded(FrameStats frame) {
        if (travel.frameEnded(frame)) {
            paused = true;
        }
        stepsLeft = stepping == null ? 0 : stepsLeft - frame.steps;
        completeIfDone();
    }

    /** Reloads the game, and gives it the kept input again if the settings ask for that. */
    public void reload(Runnable reload) {
        if (travel.reload(reload, paused)) {
            paused = false;
        }
    }

    /** Fails the requests that are waiting, and all later ones. */
    public void close() {
        closed = true;
        if (stepping != null) {
            requests.add(stepping);
        }
        refuseWaiting();
    }

    private void refuseWaiting() {
        for (Request next; (next = requests.poll()) != null; ) {
            next.result.completeExceptionally(new IllegalStateException("The run has ended."));
        }
    }
}
