package khora.engine;

import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import khora.api.ecs.Layout;
import khora.api.ecs.World;
import khora.api.spi.Notice;

/** Moves unpinned components from layout to layout at fixed intervals, to show that nothing else changes. */
final class LayoutRotation {
    private final World world;
    private final int interval;
    private final Consumer<Notice> notices;
    private Layout current;
    private long repacks;

    LayoutRotation(World world, Layout first, int interval, Consumer<Notice> notices) {
        this.world = world;
        this.interval = interval;
        this.notices = notices;
        this.current = first;
        world.setDefaultLayout(first);
    }

    void beforeFrame(long frame) {
        if (interval == 0 || frame == 0 || frame % interval != 0) {
            return;
        }
        current = switch (current) {
            case AUTO, FIELDS -> Layout.ROWS;
            case ROWS -> Layout.SPLIT;
            case SPLIT -> Layout.FIELDS;
        };
        Map<String, Layout> before = world.layouts();
        repacks += world.setDefaultLayout(current);
        world.layouts().forEach((component, now) -> {
            Layout was = before.getOrDefault(component, now);
            if (was != now) {
                String reason = "layouts rotate every " + interval + " frames";
                notices.accept(Notice.change("layout.changed", component, reason, shown(was), shown(now), "settings"));
            }
        });
    }

    private static String shown(Layout layout) {
        return layout.name().toLowerCase(Locale.ROOT);
    }

    long repacks() {
        return repacks;
    }
}
