package khora.ecs.layout;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import khora.api.ecs.ComponentData;
import khora.api.ecs.World;
import khora.api.layout.Layout;
import khora.api.spi.HostedWorld;
import khora.api.spi.LayoutControl;
import khora.api.spi.LayoutSpec;
import khora.api.spi.Repack;
import khora.api.spi.RepackPolicy;
import khora.ecs.Worlds;
import khora.ecs.storage.Component;
import khora.ecs.storage.Page;
import khora.ecs.world.ArchetypeWorld;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A rotation of layouts and a replayed repack copy no more in one frame than an automatic one does. */
class RequestedRepackTest {
    private static final int PAGES = 3;

    @ComponentData(name = "requested.Spot")
    record Spot(float x, float y) {}

    @AutoClose
    private final World world = Worlds.create();

    private long pagesInRows() {
        Component spots =
                ((ArchetypeWorld) world).context().parts().store().components().of(Spot.class);
        return spots.pages().stream()
                .filter(page -> spots.on(page).arrayLayout().layout() == Layout.ROWS)
                .count();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onASlowMachineItCopiesAPageAFrameAndChangesNoValue(boolean replayed) {
        world.spawn(world.template(new Spot(1, 2)), PAGES * Page.MAX_ROWS, _ -> {});
        long hash = world.stateHash();
        LayoutControl control = ((HostedWorld) world).layoutControl();
        AtomicLong clock = new AtomicLong();
        control.learn(RepackPolicy.DEFAULT, () -> clock.addAndGet(1_000_000_000), () -> 0);

        if (replayed) {
            LayoutSpec rows = new LayoutSpec(Layout.ROWS, List.of());
            control.follow(new Repack("requested.Spot", "Spot", Layout.FIELDS, rows, "recorded", "world"));
        } else {
            control.moveAll(Layout.ROWS, "rotation", "settings");
        }

        for (int frame = 1; frame <= PAGES; frame++) {
            assertThat(pagesInRows()).isEqualTo(frame);
            assertThat(world.stateHash()).isEqualTo(hash);
            control.betweenFrames();
        }
    }
}
