package khora.plugins.layout;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import khora.api.layout.ComponentUsage;
import khora.api.layout.Layout;
import khora.api.layout.LayoutAdvice;
import khora.api.layout.LayoutAdvisor;
import khora.api.layout.PlacementAdvice;
import khora.api.settings.Setting;
import khora.api.settings.Settings;
import org.osgi.service.component.annotations.Component;

/**
 * Estimates what a component's counted sweeps and lookups would cost in each layout, and recommends the cheapest. The
 * default costs come from the {@code layout_} benchmarks; {@code docs/layouts.md} shows how.
 */
@Component
public final class CostAdvisor implements LayoutAdvisor {
    /** A smaller component stays in a core's own cache, where no layout is much better than another. */
    private static final Setting<Double> MIN_KILOBYTES = Setting.number("min_kilobytes", 512, 0, 1e9);

    private static final Setting<Double> MIN_SPEED_UP = Setting.number("min_speed_up", 1.1, 1, 100);
    private static final Setting<Integer> FAT_FIELDS = Setting.whole("fat_fields", 8, 2, 64);
    private static final Setting<Double> FEW_HOT = Setting.number("few_hot_share", 0.25, 0, 1);

    /** A larger component does not fit in the last-level cache. */
    private static final Setting<Double> LARGE_MEGABYTES = Setting.number("large_megabytes", 32, 0, 1e9);

    private static final AccessCosts CACHED = AccessCosts.of("", 0.06, 0.27, 0.019, 40, 0.6);
    private static final AccessCosts LARGE = AccessCosts.of("large_", 0.23, 0.27, 0.071, 160, 12.5);

    @Override
    public List<Setting<?>> settings() {
        return Stream.<List<Setting<?>>>of(
                        List.of(MIN_KILOBYTES, MIN_SPEED_UP, FAT_FIELDS, FEW_HOT, LARGE_MEGABYTES),
                        CACHED.settings(),
                        LARGE.settings(),
                        ChurnCosts.SETTINGS)
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public LayoutAdvice advise(ComponentUsage usage) {
        Settings settings = usage.settings();
        int fields = usage.fields().size();
        if (fields < 2
                || kilobytes(usage) < settings.get(MIN_KILOBYTES)
                || usage.rowsScanned() + usage.lookups() == 0) {
            return LayoutAdvice.KEEP;
        }
        boolean splits =
                fields >= settings.get(FAT_FIELDS) && usage.hotFields().size() <= fields * settings.get(FEW_HOT);
        Layout swept = splits ? Layout.SPLIT : Layout.FIELDS;
        Layout best = nanos(usage, Layout.ROWS) < nanos(usage, swept) ? Layout.ROWS : swept;
        // If the current layout is the best, its speed-up is taken over the alternative. That lets advice to stay
        // outweigh another advisor's advice to change.
        Layout other = best != usage.layout() ? usage.layout() : best == Layout.ROWS ? swept : Layout.ROWS;
        double speedUp = nanos(usage, other) / nanos(usage, best);
        // A split layout sweeps as fast as separate fields do and has fewer arrays to move, so it is advised even
        // without a speed-up.
        if (speedUp < settings.get(MIN_SPEED_UP) && best != Layout.SPLIT) {
            return LayoutAdvice.KEEP;
        }
        return LayoutAdvice.use(best, Math.max(1, speedUp), reason(usage, best, other));
    }

    @Override
    public PlacementAdvice advisePlacement(ComponentUsage usage) {
        return ChurnCosts.advise(usage);
    }

    private static double kilobytes(ComponentUsage usage) {
        return (double) usage.rows() * usage.bytesPerRow() / 1024;
    }

    private static double nanos(ComponentUsage usage, Layout layout) {
        boolean large = kilobytes(usage) / 1024 > usage.settings().get(LARGE_MEGABYTES);
        return (large ? LARGE : CACHED).nanos(usage, layout);
    }

    private static String reason(ComponentUsage usage, Layout best, Layout other) {
        String why = switch (best) {
            case AUTO, FIELDS -> "it is swept in large batches";
            case ROWS -> "it is mostly looked up by entity";
            case SPLIT -> "it is fat, and sweeps touch only " + String.join(", ", usage.hotFields());
        };
        return String.format(
                Locale.ROOT,
                "%s: a frame has %d rows swept over %d of %d fields and %d lookups, about %.2f ms as %s against %.2f ms as %s",
                why,
                usage.rowsScanned() / usage.frames(),
                usage.hotFields().size(),
                usage.fields().size(),
                usage.lookups() / usage.frames(),
                nanos(usage, best) / usage.frames() / 1e6,
                best.name().toLowerCase(Locale.ROOT),
                nanos(usage, other) / usage.frames() / 1e6,
                other.name().toLowerCase(Locale.ROOT));
    }
}
