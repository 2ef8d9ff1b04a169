package khora.engine;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import khora.api.ecs.World;
import khora.api.layout.Layout;
import khora.api.spi.Arrangement;
import khora.api.spi.HostedWorld;
import khora.api.spi.LayoutKeeper;
import khora.api.spi.Notice;
import khora.api.spi.RepackPolicy;
import khora.engine.replay.Replayer;
import khora.engine.settings.Configuration;
import khora.engine.settings.EngineKey;
import org.jspecify.annotations.Nullable;

/** Says who chooses layouts in this run: the options, a trace, or the world itself. Tells of each repack. Frame thread. */
final class LayoutControl {
    private final LayoutKeeper keeper;
    private final int interval;
    private Layout current;
    private long repacks;

    LayoutControl(
            EngineBuilder options,
            Configuration settings,
            World world,
            @Nullable Replayer replay,
            ControlThreads control,
            Consumer<Notice> journal,
            Recordings recordings) {
        keeper = ((HostedWorld) world).layoutKeeper();
        interval = options.repackEvery;
        current = options.layout;
        Map<String, Arrangement> profile =
                options.layoutProfile == null ? Map.of() : LayoutProfile.read(options.layoutProfile);
        if (current != Layout.AUTO || interval > 0) {
            world.setDefaultLayout(current);
        } else {
            keeper.prefer(profile);
            if (replay != null) {
                replay.onRepack(keeper::follow);
            } else if (settings.get(EngineKey.LAYOUT_ONLINE)) {
                keeper.learn(policy(settings), System::nanoTime, control::memoryPressure);
            }
        }
        keeper.onRepack(repack -> {
            repacks++;
            journal.accept(Notice.change(
                    "layout.changed",
                    repack.subject(),
                    repack.reason(),
                    LayoutProfile.shown(repack.from()),
                    LayoutProfile.shown(repack.to().layout()),
                    repack.source()));
            if (recordings.trace != null) {
                recordings.trace.repacked(repack);
            }
        });
    }

    private static RepackPolicy policy(Configuration settings) {
        return new RepackPolicy(
                settings.get(EngineKey.LAYOUT_BANDIT).equals("sliding"),
                settings.get(EngineKey.LAYOUT_WINDOW),
                settings.get(EngineKey.LAYOUT_DWELL),
                settings.get(EngineKey.LAYOUT_PAYBACK),
                Math.round(settings.get(EngineKey.LAYOUT_BUDGET) * 1e6),
                settings.get(EngineKey.LAYOUT_PRESSURE));
    }

    void beforeFrame(long frame) {
        keeper.betweenFrames();
        if (interval > 0 && frame > 0 && frame % interval == 0) {
            current = switch (current) {
                case AUTO, FIELDS -> Layout.ROWS;
                case ROWS -> Layout.SPLIT;
                case SPLIT -> Layout.FIELDS;
            };
            keeper.moveAll(current, "layouts rotate every " + interval + " frames", "settings");
        }
    }

    void saveProfile(Path file) throws IOException {
        LayoutProfile.write(file, keeper.learnt());
    }

    long repacks() {
        return repacks;
    }
}
