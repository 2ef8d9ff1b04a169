package khora.ecs.state;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import khora.api.ecs.EventReader;
import khora.ecs.event.EventLog;
import khora.ecs.event.EventLogs;
import khora.ecs.save.SaveReader;
import khora.ecs.save.SaveWriter;
import khora.ecs.save.SavedColumn;
import khora.ecs.storage.CodecRegistry;
import khora.ecs.storage.Component;
import khora.ecs.storage.ComponentRegistry;
import khora.ecs.storage.EntityStore;

/** The unread events of each type, and how many of them each reader, by its name, has yet to see. */
record EventsPart(EventLogs live, EntityStore store) implements StatePart {
    private record SavedLog(SavedColumn events, Map<String, Integer> unreadByReader) {}

    @Override
    public String section() {
        return "events";
    }

    @Override
    public Image newImage(boolean borrows) {
        return new EventsImage(live.logs(), store.codecs(), borrows);
    }

    @Override
    public Restorable read(SaveReader in) throws IOException {
        List<SavedLog> logs = in.list(ComponentRegistry.MAX_TYPES + 1, () -> readLog(in));
        return new Restorable() {
            @Override
            public void prepare() throws IOException {
                for (SavedLog log : logs) {
                    log.events().migrate(store);
                }
            }

            @Override
            public void restore() {
                live.logs().forEach(EventLog::clear);
                for (SavedLog log : logs) {
                    Component component = log.events().type.in(store);
                    if (!component.isTransient() && !component.isDormant()) {
                        live.log(component)
                                .reset(
                                        log.events().values(),
                                        log.events().rows,
                                        reader -> log.unreadByReader().getOrDefault(reader, 0));
                    }
                }
            }
        };
    }

    private static SavedLog readLog(SaveReader in) throws IOException {
        SavedColumn events = in.values(in.type(), in.index(EventReader.MAX_UNREAD + 2));
        Map<String, Integer> unread = new HashMap<>();
        for (int left = in.count(2 * Integer.BYTES); left > 0; left--) {
            unread.put(in.text(), in.index(events.rows + 1));
        }
        return new SavedLog(events, unread);
    }

    /** Events are kept only for open readers, so hashing them would let an observer change the hash. */
    @Override
    public void hash(StateHasher hasher) {}

    private static final class EventsImage implements Image {
        private final List<EventLog> live;
        private final CodecRegistry codecs;
        private final boolean borrows;

        /** In the order of the world's logs. */
        private final List<LogImage> images = new ArrayList<>();

        EventsImage(List<EventLog> live, CodecRegistry codecs, boolean borrows) {
            this.live = live;
            this.codecs = codecs;
            this.borrows = borrows;
        }

        @Override
        public void capture() {
            for (int i = 0; i < live.size(); i++) {
                if (i == images.size()) {
                    images.add(new LogImage(new ColumnImage(live.get(i).component(), borrows)));
                }
                images.get(i).capture(live.get(i));
            }
        }

        @Override
        public void prepare() throws IOException {
            for (int i = 0; i < images.size(); i++) {
                images.get(i).events.prepare(codecs);
            }
        }

        @Override
        public void restore() {
            for (int i = 0; i < live.size(); i++) {
                if (i < images.size() && images.get(i).events.isFilled()) {
                    ColumnImage events = images.get(i).events;
                    live.get(i).reset(events.takeValuesToRestore(), events.rows(), images.get(i));
                } else {
                    live.get(i).clear();
                }
                live.get(i).restoreOutsideCount(i < images.size() ? images.get(i).outsideCount : 0);
            }
        }

        @Override
        public void write(SaveWriter out) throws IOException {
            List<LogImage> saved = images.stream()
                    .filter(image ->
                            image.events.isFilled() && !image.events.component().isTransient())
                    .toList();
            out.list(saved, image -> image.write(out));
        }

        @Override
        public void forEachColumn(Consumer<ColumnImage> action) {
            images.stream()
                    .map(image -> image.events)
                    .filter(ColumnImage::isFilled)
                    .forEach(action);
        }
    }

    private static final class LogImage implements ToIntFunction<String> {
        final ColumnImage events;
        private final List<String> readers = new ArrayList<>();
        private int[] unread = {};
        long outsideCount;

        LogImage(ColumnImage events) {
            this.events = events;
        }

        void capture(EventLog log) {
            outsideCount = log.outsideCount();
            int count = log.mostUnread();
            if (count == 0) {
                events.clear();
                return;
            }
            events.captureValues(log.values(), log.end() - count, count);
            if (unread.length < log.readerCount()) {
                unread = new int[log.readerCount()];
            }
            readers.clear();
            for (int reader = 0; reader < log.readerCount(); reader++) {
                readers.add(log.readerName(reader));
                unread[reader] = log.unread(reader);
            }
        }

        /** Returns a reader's number of unread events. One that is newer than the image has none. */
        @Override
        public int applyAsInt(String name) {
            int reader = readers.indexOf(name);
            return reader < 0 ? 0 : unread[reader];
        }

        void write(SaveWriter out) throws IOException {
            out.type(events.component());
            out.integer(events.rows());
            events.writeValues(out);
            out.list(readers, reader -> {
                out.text(reader);
                out.integer(applyAsInt(reader));
            });
        }
    }
}
