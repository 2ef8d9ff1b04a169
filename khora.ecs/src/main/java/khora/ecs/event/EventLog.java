package khora.ecs.event;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import khora.api.ecs.Column;
import khora.api.ecs.EventReader;
import khora.api.ecs.Registration;
import khora.api.spi.Attachment;
import khora.api.spi.EventReplay;
import khora.api.spi.Owner;
import khora.ecs.storage.Checksums;
import khora.ecs.storage.ColumnData;
import khora.ecs.storage.Component;
import khora.ecs.storage.PageColumn;
import org.jspecify.annotations.Nullable;

/**
 * The events of one type that some reader has yet to see. It grows only on the world's thread and outside systems;
 * readers move only their own position, so any number may read at once.
 *
 * <p>A rollback must not rewind a reader that only presents, such as one that plays sounds. So it moves each such reader to a
 * log of its own, which no snapshot holds, and which is passed only the events that are new.
 */
public final class EventLog {
    private static final int FIRST_CAPACITY = 16;

    private final Component component;
    private final Consumer<RuntimeException> errors;
    private final EventLogs all;
    private final PageColumn events;
    private final List<Reader<?, ?>> readers = new ArrayList<>();
    private int count;

    /** The logs of the readers that only present, one for each. */
    private final List<EventLog> presented = new ArrayList<>();

    private final SentEvents sent = new SentEvents();
    private final OutsideEvents outside;
    private final ObjIntConsumer<ColumnData> appender = this::append;

    EventLog(Component component, EventLogs all, Consumer<RuntimeException> errors) {
        this.component = component;
        this.all = all;
        this.errors = errors;
        this.outside = new OutsideEvents(component);
        this.events = component.allocate(FIRST_CAPACITY, () -> count);
    }

    public Component component() {
        return component;
    }

    public <T extends Record, C extends Column<T>> EventReader<T, C> open(String name, Owner owner) {
        if (Stream.concat(Stream.of(this), presented.stream())
                .flatMap(log -> log.readers.stream())
                .anyMatch(reader -> reader.name.equals(name))) {
            throw new IllegalArgumentException(
                    component + " already has a reader called \"" + name + "\". Give each its own name.");
        }
        Reader<T, C> reader = new Reader<>(this, name, owner);
        readers.add(reader);
        return reader;
    }

    public void send(Record event) {
        if (!readers.isEmpty() || !presented.isEmpty()) {
            makeRoom();
            events.store(count, event);
            added();
        }
    }

    public void send(ColumnData from, int row) {
        if (!readers.isEmpty() || !presented.isEmpty()) {
            makeRoom();
            events.copyRow(from, row, count);
            added();
        }
    }

    private void added() {
        count++;
        if (all.remembers && all.section != EventReplay.Section.STEP) {
            if (all.repeating) {
                outside.sent++;
            } else {
                outside.add(events, count - 1, all.step());
            }
        }
        if (all.remembers && !all.repeating && (!presented.isEmpty() || mayPresent())) {
            present(count - 1);
        }
    }

    private boolean mayPresent() {
        for (int i = 0; i < readers.size(); i++) {
            if (!readers.get(i).usedInSteps) {
                return true;
            }
        }
        return false;
    }

    private void present(int row) {
        if (all.section != EventReplay.Section.STEP
                || sent.addIfNew(all.step(), Checksums.of(events, row), all.rollingBack)) {
            for (int i = 0; i < presented.size(); i++) {
                presented.get(i).append(events, row);
            }
        }
    }

    private void append(ColumnData from, int row) {
        makeRoom();
        events.copyRow(from, row, count++);
    }

    void beginRollback(long firstStep) {
        for (int i = readers.size() - 1; i >= 0; i--) {
            Reader<?, ?> reader = readers.get(i);
            if (!reader.usedInSteps && (reader.usedToUpdate || reader.usedToRender)) {
                moveToOwnLog(reader);
            }
        }
        sent.beginRollback(firstStep);
        outside.dropUnsent();
    }

    void resendOutsideEvents() {
        outside.resend(all.step(), appender);
    }

    /** Returns how many events have come from outside the fixed steps, for a snapshot. */
    public long outsideCount() {
        return outside.sent;
    }

    public void restoreOutsideCount(long restored) {
        outside.sent = restored;
    }

    boolean reachesSimulation() {
        return readers.stream().anyMatch(reader -> !reader.onlyRenders());
    }

    private void moveToOwnLog(Reader<?, ?> reader) {
        EventLog own = new EventLog(component, all, errors);
        int first = reader.next;
        readers.remove(reader);
        own.readers.add(reader);
        reader.log = own;
        reader.next = 0;
        reader.onEvent = false;
        for (int row = first; row < count; row++) {
            own.append(events, row);
        }
        presented.add(own);
    }

    void skipPresentation(Predicate<Owner> presentsOnly) {
        for (Reader<?, ?> reader : readers) {
            if (presentsOnly.test(reader.owner) || reader.onlyRenders()) {
                reader.next = count;
                reader.onEvent = false;
            }
        }
    }

    /** Makes room for so many unread events. A log grows once it is half full of them. */
    void reserve(int unread) {
        int capacity = Math.min(2 * (unread + 1), EventReader.MAX_UNREAD + 1);
        if (capacity > events.capacity()) {
            events.resize(capacity, count);
        }
    }

    private void makeRoom() {
        if (count < events.capacity()) {
            return;
        }
        int unread = mostUnread();
        if (unread >= EventReader.MAX_UNREAD) {
            dropOlderHalf();
            unread = mostUnread();
        }
        // One event more than the unread ones is kept, since it may be a reader's current one.
        int kept = Math.min(count, unread + 1);
        int dropped = count - kept;
        events.copyRows(events, dropped, 0, kept);
        events.dropReferences(kept, count);
        count = kept;
        for (int i = 0; i < readers.size(); i++) {
            readers.get(i).next -= dropped;
        }
        if (count > events.capacity() / 2) {
            events.resize(Math.min(events.capacity() * 2, EventReader.MAX_UNREAD + 1), count);
        }
    }

    private void dropOlderHalf() {
        int oldestKept = count - EventReader.MAX_UNREAD / 2;
        for (Reader<?, ?> reader : List.copyOf(readers)) {
            if (reader.next < oldestKept) {
                errors.accept(new IllegalStateException("The reader \"" + reader.name + "\" lost "
                        + (oldestKept - reader.next) + " " + component + " events: at most " + EventReader.MAX_UNREAD
                        + " can wait. Read it more often, or close it."));
                reader.next = oldestKept;
            }
        }
    }

    /** Returns how many events the reader that is furthest behind has yet to see. */
    public int mostUnread() {
        int most = 0;
        for (int i = 0; i < readers.size(); i++) {
            most = Math.max(most, unread(i));
        }
        return most;
    }

    public int readerCount() {
        return readers.size();
    }

    public String readerName(int reader) {
        return readers.get(reader).name;
    }

    public int unread(int reader) {
        return count - readers.get(reader).next;
    }

    /** Returns the column whose rows up to {@link #end()} are the events. */
    public ColumnData values() {
        return events;
    }

    public int end() {
        return count;
    }

    /**
     * Replaces the events with the first rows of a column. The function says how many of them each reader, by name, has
     * yet to see.
     */
    public void reset(ColumnData from, int rows, ToIntFunction<String> unreadByReader) {
        if (!all.rollingBack && !all.repeating) {
            sent.clear();
            presented.forEach(EventLog::clear);
        }
        events.dropReferences(0, count);
        if (events.capacity() < rows) {
            events.resize(rows, 0);
        }
        events.copyRows(from, 0, 0, rows);
        count = rows;
        for (int i = 0; i < readers.size(); i++) {
            readers.get(i).onEvent = false;
            readers.get(i).next = rows - unreadByReader.applyAsInt(readerName(i));
        }
    }

    /** Drops every event. */
    public void clear() {
        reset(events, 0, _ -> 0);
    }

    private static final class Reader<T extends Record, C extends Column<T>> implements EventReader<T, C>, Attachment {
        private final String name;
        private final Registration registration;
        private final Owner owner;
        private final EventLog shared;
        private final EventLogs all;
        private final Component component;

        /** The log that it reads: the shared one, or its own. */
        private EventLog log;

        private int next;
        private boolean usedInSteps;
        private boolean usedToUpdate;
        private boolean usedToRender;
        private boolean onEvent;
        private @Nullable String lastSystem;
        private long lastStage = -1;
        private boolean closed;

        Reader(EventLog shared, String name, Owner owner) {
            this.name = name;
            this.owner = owner;
            this.shared = shared;
            all = shared.all;
            component = shared.component;
            log = shared;
            next = shared.count;
            registration = owner.add(this);
        }

        boolean onlyRenders() {
            return usedToRender && !usedToUpdate && !usedInSteps;
        }

        @Override
        public boolean next() {
            if (closed) {
                throw new IllegalStateException("The " + component + " reader \"" + name + "\" is closed.");
            }
            EventLogs.ThreadState thread = all.currentThread();
            if (thread.system != null) {
                requireSoleReader(thread.system, thread);
            }
            usedInSteps |= all.section == EventReplay.Section.STEP;
            usedToUpdate |= all.section == EventReplay.Section.UPDATE;
            usedToRender |= all.section == EventReplay.Section.RENDER;
            onEvent = next < log.count;
            if (onEvent) {
                next++;
            }
            return onEvent;
        }

        private synchronized void requireSoleReader(String system, EventLogs.ThreadState thread) {
            String subject = " the " + component + " reader \"" + name + "\"";
            if (thread.amortised) {
                throw new IllegalStateException(system + " is amortised and advances" + subject
                        + ", so timing would decide how many events it reads. Read them in a runOnce system.");
            }
            if (thread.parallel) {
                throw new IllegalStateException(
                        system + " is parallel and advances" + subject
                                + ", so timing would decide which block gets which event. Read the events in a runOnce system, or one without parallel().");
            }
            if (lastStage == all.stage() && !system.equals(lastSystem)) {
                throw new IllegalStateException(
                        system + " advances" + subject + ". " + lastSystem
                                + " does too, with no fence between them, so timing could decide which gets which event. Give each its own reader.");
            }
            lastSystem = system;
            lastStage = all.stage();
        }

        @Override
        @SuppressWarnings("unchecked") // The log was found by the same component type.
        public C column() {
            return (C) log.events.reader();
        }

        @Override
        public int row() {
            if (!onEvent || next == 0) {
                throw new IllegalStateException(
                        "The " + component + " reader \"" + name + "\" is not on an event. Call next() first.");
            }
            return next - 1;
        }

        @Override
        public void close() {
            registration.close();
        }

        @Override
        public void detach() {
            closed = true;
            log.readers.remove(this);
            if (shared.presented.remove(log)) {
                component.release(log.events);
            }
            log = shared;
        }

        @Override
        public void attach() {
            closed = onEvent = false;
            next = shared.count;
            shared.readers.add(this);
        }
    }
}
