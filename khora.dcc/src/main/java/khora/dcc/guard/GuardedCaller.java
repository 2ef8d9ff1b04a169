package khora.dcc.guard;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import khora.api.spi.ContextLoader;
import khora.api.spi.Extension;
import khora.api.spi.Notice;
import khora.api.spi.Throwables;
import org.jspecify.annotations.Nullable;

/**
 * Calls a set of plugins in repeated rounds, so that one that throws or hangs cannot stop the caller or the others.
 *
 * <p>The calls of a round run one after another on a helper thread. When one times out, it is left running and another
 * helper takes over the rest. Each failure is a strike, and enough strikes quarantine the plugin. An instance belongs
 * to one thread.
 *
 * @param <S> the plugin that is called
 * @param <R> its answer
 */
public final class GuardedCaller<S, R> implements AutoCloseable {
    /** The words by which an alert says that a call has failed. */
    public static final String LEFT_OUT = " is left out: it ";

    /** For this many rounds, a call that is late is replaced by its last answer. The machine may just be busy. */
    private static final int MAX_LATE_ROUNDS = 4;

    /**
     * What a success takes off the strikes. It is below 1, so that failing every other round still ends in quarantine.
     */
    private static final double STRIKE_DECAY = 0.25;

    /**
     * The limits for one kind of plugin.
     *
     * @param role the kind of plugin, for messages and thread names
     * @param limit how long a round waits for one call
     * @param strikes how many strikes lead to quarantine
     */
    public record Rules(String role, Duration limit, int strikes) {}

    private final class CallState {
        @Nullable
        FutureTask<R> call;

        @Nullable
        R answer;

        int roundsLate;
        double strikes;
        boolean quarantined;
    }

    private final Rules rules;
    private final Function<S, Extension<?>> origin;
    private final Consumer<Notice> notices;
    private final QuarantineListener quarantineListener;
    private final ExecutorService helpers;
    private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();
    private final Map<S, CallState> states = new HashMap<>();

    public GuardedCaller(
            Rules rules,
            Function<S, Extension<?>> origin,
            Consumer<Notice> notices,
            QuarantineListener quarantineListener) {
        this.rules = rules;
        this.origin = origin;
        this.notices = notices;
        this.quarantineListener = quarantineListener;
        helpers = Executors.newCachedThreadPool(Thread.ofPlatform()
                .name("khora-" + rules.role() + "-", 1)
                .daemon()
                .factory());
    }

    /** Runs one round, and returns the answers in the order of the subjects. A subject that failed is left out. */
    public Map<S, R> ask(List<S> subjects, Function<S, @Nullable R> function) {
        retain(subjects);
        List<FutureTask<R>> calls = new ArrayList<>();
        for (S subject : subjects) {
            CallState state = states.computeIfAbsent(subject, _ -> new CallState());
            collect(subject, state);
            if (state.call == null && !state.quarantined) {
                state.call = new FutureTask<>(Throwables.withPrintableFailure(() -> call(subject, function)));
                calls.add(state.call);
            }
        }
        run(calls);
        Map<S, R> answers = new LinkedHashMap<>();
        for (S subject : subjects) {
            CallState state = requireNonNull(states.get(subject));
            collect(subject, state);
            if (state.call != null && !state.quarantined && ++state.roundsLate > MAX_LATE_ROUNDS) {
                strike(subject, state, "does not return");
            }
            if (state.answer != null) {
                answers.put(subject, state.answer);
            }
        }
        return answers;
    }

    private R call(S subject, Function<S, @Nullable R> function) {
        ClassLoader previous = ContextLoader.swapFor(origin.apply(subject).service());
        try {
            return requireNonNull(function.apply(subject), "it returned null");
        } finally {
            ContextLoader.restore(previous);
        }
    }

    /** Forgets all other subjects, so that a plugin that has been removed can be garbage collected. */
    public void retain(List<S> subjects) {
        states.keySet().retainAll(Set.copyOf(subjects));
    }

    private void run(List<FutureTask<R>> calls) {
        waiting.addAll(calls);
        boolean helperRunning = false;
        for (FutureTask<R> call : calls) {
            try {
                if (!helperRunning) {
                    helpers.execute(this::runWaiting);
                }
                helperRunning = true;
                call.get(rules.limit().toNanos(), TimeUnit.NANOSECONDS);
            } catch (TimeoutException _) {
                helperRunning = false;
            } catch (ExecutionException _) {
                // The failure is handled in collect().
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return;
            }
        }
    }

    private void runWaiting() {
        for (Runnable call; (call = waiting.poll()) != null; ) {
            call.run();
            // Clear the flag, so that one plugin's interrupt does not reach the next.
            Thread.interrupted();
        }
    }

    private void collect(S subject, CallState state) {
        FutureTask<R> call = state.call;
        if (call == null || !call.isDone() || state.quarantined) {
            return;
        }
        state.call = null;
        state.roundsLate = 0;
        if (call.state() == Future.State.SUCCESS) {
            state.answer = call.resultNow();
            state.strikes = Math.max(0, state.strikes - STRIKE_DECAY);
        } else {
            strike(subject, state, "failed with " + describe(call.exceptionNow()));
        }
    }

    private static String describe(Throwable thrown) {
        StackTraceElement[] stack = thrown.getStackTrace();
        return thrown + (stack.length == 0 ? "" : " at " + stack[0]);
    }

    private void strike(S subject, CallState state, String fault) {
        state.answer = null;
        Extension<?> extension = origin.apply(subject);
        if (state.strikes == 0) {
            notices.accept(Notice.of(Notice.Type.ALERT, extension.source(), "its " + rules.role() + LEFT_OUT + fault));
        }
        if (++state.strikes >= rules.strikes()) {
            state.quarantined = true;
            if (state.call != null) {
                state.call.cancel(true);
            }
            quarantineListener.quarantine(extension, "its " + rules.role() + " " + fault + ", time after time");
        }
    }

    @Override
    public void close() {
        helpers.shutdownNow();
    }
}
