package khora.ecs.world;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import khora.api.generated.Field;
import khora.api.generated.Schema;
import khora.api.settings.Settings;
import khora.api.spi.Usage;
import khora.api.spi.UsageBoard;
import khora.ecs.storage.Component;
import khora.ecs.storage.Components;
import khora.ecs.storage.Shape;
import khora.ecs.storage.Traffic;

/** Puts the components' use up for another thread every so many frames, in entries that it reuses. */
final class Census implements UsageBoard {
    private static final class Entry {
        final Component component;
        Shape shape;
        boolean pinned;
        int rows;
        long queries;
        long rowsScanned;
        long lookups;

        Entry(Component component) {
            this.component = component;
            this.shape = component.shape();
        }
    }

    private final Components components;
    private final List<Entry> entries = new ArrayList<>();
    private int frames;
    private int framesShown;

    /** The entries belong to the reader while this is set, and otherwise to the world's thread. */
    private volatile boolean shown;

    Census(Components components) {
        this.components = components;
    }

    /** While the last figures have not been taken, the counts go on for the next. */
    void endFrame() {
        if (++frames < FRAMES || shown) {
            return;
        }
        Component[] all = components.all();
        for (int id = 0; id < all.length; id++) {
            if (id == entries.size()) {
                entries.add(new Entry(all[id]));
            }
            fill(entries.get(id));
        }
        framesShown = frames;
        frames = 0;
        shown = true;
    }

    private static void fill(Entry entry) {
        Component component = entry.component;
        Traffic traffic = component.traffic();
        entry.shape = component.shape();
        entry.pinned = component.isPinned();
        entry.queries = traffic.queries;
        entry.rowsScanned = traffic.rowsScanned;
        entry.lookups = traffic.lookups;
        traffic.queries = traffic.rowsScanned = traffic.lookups = 0;
        entry.rows = 0;
        for (int i = 0; i < component.pages().size(); i++) {
            entry.rows += component.pages().get(i).count();
        }
    }

    @Override
    public List<Usage> take() {
        if (!shown) {
            return List.of();
        }
        List<Entry> stored = entries.stream()
                .filter(entry -> !entry.shape.schema().fields().isEmpty())
                .toList();
        Function<Schema, String> names = Layouts.namesAmong(
                stored.stream().map(entry -> entry.shape.schema()).toList());
        List<Usage> usages = stored.stream()
                .map(entry -> usage(entry, names.apply(entry.shape.schema())))
                .toList();
        shown = false;
        return usages;
    }

    private Usage usage(Entry entry, String name) {
        List<Field> fields = entry.shape.schema().fields();
        boolean anyHot = fields.stream().anyMatch(Field::hot);
        return new Usage(
                name,
                entry.shape.layout(),
                entry.pinned,
                fields.stream().map(Field::name).toList(),
                fields.stream()
                        .filter(field -> field.hot() || !anyHot)
                        .map(Field::name)
                        .toList(),
                entry.shape.bytesPerRow(),
                entry.rows,
                framesShown,
                entry.queries,
                entry.rowsScanned,
                entry.lookups,
                Settings.DEFAULTS);
    }
}
