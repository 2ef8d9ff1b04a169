package khora.engine.layout;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import khora.api.ecs.World;
import khora.api.layout.Layout;
import khora.api.spi.HostedWorld;
import khora.api.spi.LayoutControl;
import khora.api.spi.LayoutSpec;
import khora.api.spi.Notice;
import khora.api.spi.Repack;
import khora.api.spi.RepackPolicy;
import khora.engine.settings.Configuration;
import khora.engine.settings.EngineSetting;
import org.jspecify.annotations.Nullable;

/**
 * Applies the run's policy for memory layouts, and logs each repack. If the options force a layout or rotate through
 * them, that is all that happens. Otherwise components start as a profile says, and then change as the world
 * {@linkplain #learn learns} or as a trace {@linkplain #replay says}. Frame thread.
 */
public final class LayoutController {
    private final LayoutControl keeper;
    private final int rotationFrames;
    private final boolean forced;
    private Layout forcedLayout;
    private long repacks;
    private boolean doneForFrame;

    /**
     * Gives the world its first layouts.
     *
     * @param layout the layout to force, or {@link Layout#AUTO}
     * @param rotationFrames the frames after which all components move to the next layout, or 0 for never
     * @param onRepack is told of each repack as it begins
     */
    public LayoutController(
            World world,
            Layout layout,
            int rotationFrames,
            @Nullable Path profileFile,
            Consumer<Notice> notices,
            Consumer<Repack> onRepack) {
        this.keeper = ((HostedWorld) world).layoutControl();
        this.rotationFrames = rotationFrames;
        this.forced = layout != Layout.AUTO || rotationFrames > 0;
        this.forcedLayout = layout;
        Map<String, LayoutSpec> profile = profileFile == null ? Map.of() : LayoutProfile.read(profileFile);
        if (forced) {
            world.setDefaultLayout(layout);
        } else {
            keeper.prefer(profile);
        }
        keeper.onRepack(repack -> {
            repacks++;
            notices.accept(Notice.change(
                    Notice.Type.LAYOUT_CHANGED,
                    repack.subject(),
                    repack.reason(),
                    LayoutProfile.nameOf(repack.from()),
                    LayoutProfile.nameOf(repack.to().layout()),
                    repack.source()));
            onRepack.accept(repack);
        });
    }

    /** Has loops compiled for the change filters and the repacks that this run may see, unless the settings turn that off. */
    public void precompile(Configuration settings) {
        if (!settings.get(EngineSetting.LAYOUT_PRECOMPILE)) {
            return;
        }
        if (rotationFrames > 0) {
            keeper.precompile(EnumSet.of(Layout.FIELDS, Layout.ROWS, Layout.SPLIT), 1);
        } else {
            boolean repacks = !forced && settings.get(EngineSetting.LAYOUT_ONLINE);
            keeper.precompile(
                    repacks ? EnumSet.of(Layout.FIELDS, Layout.ROWS) : Set.of(),
                    settings.get(EngineSetting.LAYOUT_PRECOMPILE_FIELDS));
        }
    }

    /** Lets the world choose layouts by measurement, unless they are forced or the settings turn that off. */
    public void learn(Configuration settings, DoubleSupplier memoryPressure) {
        if (!forced && settings.get(EngineSetting.LAYOUT_ONLINE)) {
            keeper.learn(policy(settings), System::nanoTime, memoryPressure);
        }
    }

    private static RepackPolicy policy(Configuration settings) {
        return new RepackPolicy(
                settings.get(EngineSetting.LAYOUT_BANDIT).equals("sliding"),
                settings.get(EngineSetting.LAYOUT_WINDOW),
                settings.get(EngineSetting.LAYOUT_DWELL),
                settings.get(EngineSetting.LAYOUT_PAYBACK),
                Math.round(settings.get(EngineSetting.LAYOUT_BUDGET) * 1e6),
                settings.get(EngineSetting.LAYOUT_PRESSURE));
    }

    /** Makes a recorded repack, unless layouts are forced. Skipping it is safe, because a layout changes no result. */
    public void replay(Repack recorded) {
        if (!forced) {
            keeper.follow(recorded);
        }
    }

    /** Does the learning and copying that {@link #beforeFrame} would, in time that the next frame does not need. */
    public void useSpareTime(long nanos) {
        if (!doneForFrame) {
            doneForFrame = true;
            keeper.betweenFrames(nanos);
        }
    }

    /** Continues the repacks that a swap may be waiting for. */
    public void whilePaused() {
        keeper.whilePaused();
    }

    /** Begins or continues the repacks that are due, in a frame that is expected to end so long before its deadline. */
    public void beforeFrame(long frame, long slackNanos) {
        if (!doneForFrame) {
            keeper.withinFrame(slackNanos / 2);
        }
        doneForFrame = false;
        if (rotationFrames > 0 && frame > 0 && frame % rotationFrames == 0) {
            forcedLayout = switch (forcedLayout) {
                case AUTO, FIELDS -> Layout.ROWS;
                case ROWS -> Layout.SPLIT;
                case SPLIT -> Layout.FIELDS;
            };
            keeper.moveAll(forcedLayout, "layouts rotate every " + rotationFrames + " frames", "settings");
        }
    }

    public void saveProfile(Path file) throws IOException {
        LayoutProfile.write(file, keeper.learnt());
    }

    /** Returns the number of repacks so far. */
    public long repacks() {
        return repacks;
    }
}
