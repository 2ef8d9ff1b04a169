package khora.ecs.event;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import khora.api.spi.EventReplay;
import khora.api.spi.Owner;
import khora.ecs.storage.Component;
import org.jspecify.annotations.Nullable;

/** A world's event logs. */
@SuppressWarnings("ThreadLocalUsage") // Each world has its own, and its values refer to nothing of the world.
public final class EventLogs implements EventReplay {
    private final Consumer<RuntimeException> errors;
    private final Map<Component, EventLog> byComponent = new HashMap<>();
    private final List<EventLog> logs = new ArrayList<>();
    private final ThreadLocal<ThreadState> threads = ThreadLocal.withInitial(ThreadState::new);

    private long stage;
    private final LongSupplier steps;
    Section section = Section.UPDATE;
    boolean remembers;
    boolean rollingBack;
    boolean repeating;

    /** Says which system a thread is running. It is kept for parallel and amortised systems, and in the checked mode for all. */
    public static final class ThreadState {
        /** That system as a refusal names it, such as {@code The system "move"}; or null. */
        public @Nullable String system;

        public boolean parallel;
        public boolean amortised;
    }

    public EventLogs(Consumer<RuntimeException> errors, LongSupplier steps) {
        this.errors = errors;
        this.steps = steps;
    }

    long step() {
        return steps.getAsLong();
    }

    @Override
    public void enter(Section next) {
        section = next;
    }

    @Override
    public void remember() {
        remembers = true;
    }

    @Override
    public void beginRollback(long firstStep) {
        rollingBack = true;
        for (int i = 0; i < logs.size(); i++) {
            logs.get(i).beginRollback(firstStep);
        }
    }

    @Override
    public void resendOutsideEvents() {
        for (int i = 0; i < logs.size(); i++) {
            logs.get(i).resendOutsideEvents();
        }
    }

    @Override
    public void setRepeating(boolean now) {
        repeating = now;
    }

    /** Says whether events of a type have a reader that may change the simulation. */
    public boolean reachSimulation(Component type) {
        EventLog log = byComponent.get(type);
        return log != null && log.reachesSimulation();
    }

    @Override
    public void endRollback() {
        rollingBack = false;
    }

    @Override
    public void skipPresentation(Predicate<Owner> presentsOnly) {
        logs.forEach(log -> log.skipPresentation(presentsOnly));
    }

    /** Says that the systems between two fences are about to run. */
    public void beginStage() {
        stage++;
    }

    long stage() {
        return stage;
    }

    public ThreadState currentThread() {
        return threads.get();
    }

    public EventLog log(Component component) {
        EventLog log = byComponent.get(component);
        if (log == null) {
            log = new EventLog(component, this, errors);
            byComponent.put(component, log);
            logs.add(log);
        }
        return log;
    }

    /** Makes room for so many unread events of a type, if it is in use as one. */
    public void reserve(Component component, int unread) {
        EventLog log = byComponent.get(component);
        if (log != null) {
            log.reserve(unread);
        }
    }

    /** Returns all logs. The list only ever grows at its end; do not change it. */
    public List<EventLog> logs() {
        return logs;
    }
}
