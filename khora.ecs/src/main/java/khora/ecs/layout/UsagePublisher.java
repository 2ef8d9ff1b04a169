package khora.ecs.layout;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import khora.api.generated.GeneratedNames;
import khora.api.generated.Schema;
import khora.api.layout.Layout;
import khora.api.layout.LayoutAdvice;
import khora.api.layout.Placement;
import khora.api.settings.Settings;
import khora.api.spi.Usage;
import khora.api.spi.UsageExchange;
import khora.ecs.storage.ArrayLayout;
import khora.ecs.storage.Component;
import khora.ecs.storage.ComponentRegistry;
import khora.ecs.storage.LayoutConversion;
import khora.ecs.storage.Page;
import khora.ecs.usage.AccessCounters;
import khora.ecs.usage.AccessDelta;
import khora.ecs.usage.AccessStatistics;
import org.jspecify.annotations.Nullable;

/**
 * Publishes each component's access counts to the advisors' thread every {@value UsageExchange#FRAMES} frames, and keeps
 * the advice that comes back. The two threads take turns with one set of reused entries, so neither waits and the frame
 * allocates nothing.
 */
public final class UsagePublisher implements UsageExchange {
    private static final class Entry {
        final Component component;
        final AccessDelta counts;
        ArrayLayout arrayLayout;
        boolean pinned;
        int rows;
        int bytesPerEntity;
        final Placement placement;

        /** The component's toggles since the world began, and those since the last publication. */
        long togglesEver;

        long toggles;

        /** Whether it has a record class. The built-in tag of disabled entities has none that its user could edit. */
        boolean hasRecord;

        /** The record is kept by name, since a reference would keep a plugin's class from being unloaded. */
        String recordPackage = "";

        String recordName = "";

        Entry(Component component, AccessCounters counters) {
            this.counts = new AccessDelta(counters);
            this.component = component;
            this.placement = component.isSparse() ? Placement.SPARSE : Placement.TABLE;
            this.arrayLayout = component.arrayLayout();
        }
    }

    /** What the advisors' thread keeps of an entry, to match advice with its component. */
    private record Taken(Component component, ArrayLayout arrayLayout, Usage usage) {}

    private final ComponentRegistry components;
    private final AccessStatistics statistics;
    private final List<Entry> entries = new ArrayList<>();
    private int frames;
    private int framesPublished;

    /** The entries belong to the reader while this is set, and otherwise to the world's thread. */
    private volatile boolean published;

    private final HotFieldFinder hotFields = new HotFieldFinder();
    private final Set<Component> warmedUp = new HashSet<>();
    private List<Taken> taken = List.of();

    private volatile Map<String, LayoutAdvice> advice = Map.of();
    private volatile Map<Component, LayoutCandidate> candidates = Map.of();

    public UsagePublisher(ComponentRegistry components, AccessStatistics statistics) {
        this.statistics = statistics;
        this.components = components;
    }

    /** Publishes the counts if that is due. While the last ones have not been taken, counting simply goes on. */
    public void endFrame() {
        if (++frames < FRAMES || published) {
            return;
        }
        Component[] all = components.all();
        for (int id = 0; id < all.length; id++) {
            if (id == entries.size()) {
                entries.add(new Entry(all[id], statistics.of(all[id])));
            }
            fill(entries.get(id));
        }
        framesPublished = frames;
        frames = 0;
        published = true;
    }

    private static void fill(Entry entry) {
        Component component = entry.component;
        entry.arrayLayout = component.arrayLayout();
        entry.pinned = component.layoutState().isPinned();
        entry.counts.update();
        entry.rows = holdersOf(component);
        entry.bytesPerEntity = bytesPerEntity(component);
        entry.toggles = component.toggles - entry.togglesEver;
        entry.togglesEver = component.toggles;
        entry.hasRecord = !component.isDormant();
        if (entry.hasRecord) {
            Class<?> record = component.binding().recordClass();
            entry.recordPackage = record.getPackageName();
            entry.recordName = record.getSimpleName();
        }
    }

    AccessCounters countersOf(Component component) {
        return statistics.of(component);
    }

    private static int holdersOf(Component component) {
        int holders = 0;
        for (int i = 0; i < component.pages().size(); i++) {
            holders += component.holdersOn(component.pages().get(i));
        }
        return holders;
    }

    /** Returns the mean size of a row on its pages. An empty page counts as one row, since holders may pass through it. */
    private static int bytesPerEntity(Component component) {
        long bytes = 0;
        long rows = 0;
        for (int i = 0; i < component.pages().size(); i++) {
            Page page = component.pages().get(i);
            int weight = Math.max(1, page.count());
            for (Component member : page.archetype().components()) {
                bytes += (long) weight * member.arrayLayout().bytesPerRow();
            }
            rows += weight;
        }
        return Long.BYTES + (rows == 0 ? component.arrayLayout().bytesPerRow() : (int) (bytes / rows));
    }

    /** Returns the rows that its columns span, with a value or not. */
    static int rowsOf(Component component) {
        int rows = 0;
        for (int i = 0; i < component.pages().size(); i++) {
            rows += component.pages().get(i).count();
        }
        return rows;
    }

    @Override
    public List<Usage> take() {
        if (!published) {
            return List.of();
        }
        List<Entry> shown = entries.stream()
                .filter(entry -> hasFields(entry) || (entry.hasRecord && entry.togglesEver > 0))
                .toList();
        // Components with fields are named as the world's list of layouts names them, whatever tags there are.
        Function<Schema, String> storedNames = namesAmong(shown.stream().filter(UsagePublisher::hasFields));
        Function<Schema, String> tagNames = namesAmong(shown.stream());
        List<Taken> found = new ArrayList<>();
        List<Usage> usages = new ArrayList<>();
        for (Entry entry : shown) {
            Schema schema = entry.arrayLayout.schema();
            Usage usage = usage(entry, (hasFields(entry) ? storedNames : tagNames).apply(schema));
            if (hasFields(entry)) {
                found.add(new Taken(entry.component, entry.arrayLayout, usage));
            }
            usages.add(usage);
        }
        taken = found;
        published = false;
        return usages;
    }

    private static boolean hasFields(Entry entry) {
        return !entry.arrayLayout.schema().fields().isEmpty();
    }

    private static Function<Schema, String> namesAmong(Stream<Entry> named) {
        return Layouts.namesAmong(named.map(entry -> entry.arrayLayout.schema()).toList());
    }

    private Usage usage(Entry entry, String name) {
        Schema schema = entry.arrayLayout.schema();
        String column = GeneratedNames.columnOf(entry.recordPackage, entry.recordName);
        long hot = hotFields.update(statistics.of(entry.component), entry.component.layoutState(), schema, column);
        return new Usage(
                name,
                entry.arrayLayout.layout(),
                entry.pinned,
                ArrayLayout.namesOf(schema, -1L),
                ArrayLayout.namesOf(schema, hot == 0 ? -1L : hot),
                entry.arrayLayout.bytesPerRow(),
                entry.rows,
                framesPublished,
                entry.counts.queries,
                entry.counts.rowsScanned,
                entry.counts.lookups,
                entry.placement,
                entry.toggles,
                entry.bytesPerEntity,
                entry.counts.namingRuns,
                Settings.DEFAULTS);
    }

    @Override
    public void advise(Map<String, LayoutAdvice> latest) {
        Map<Component, LayoutCandidate> found = new HashMap<>();
        for (Taken each : taken) {
            LayoutAdvice given = latest.getOrDefault(each.usage().name(), LayoutAdvice.KEEP);
            given.layout().ifPresent(layout -> found.put(each.component(), candidate(each, layout, given)));
        }
        candidates = found;
        advice = Map.copyOf(latest);
    }

    private LayoutCandidate candidate(Taken each, Layout layout, LayoutAdvice given) {
        Usage usage = each.usage();
        ArrayLayout arrayLayout = new ArrayLayout(
                each.arrayLayout().schema(), layout, each.component().layoutState().hotFields);
        if (!usage.isPinned() && !arrayLayout.isArrangedLike(each.arrayLayout()) && warmedUp.add(each.component())) {
            LayoutConversion.warmUp(each.arrayLayout(), arrayLayout);
        }
        double mix = AccessPattern.mixOf((double) usage.rowsScanned(), (double) usage.lookups());
        return new LayoutCandidate(arrayLayout, given.speedUp(), mix, given.reason());
    }

    /** Any thread. */
    public Map<String, LayoutAdvice> advice() {
        return advice;
    }

    @Nullable
    LayoutCandidate candidateFor(Component component) {
        return candidates.get(component);
    }
}
