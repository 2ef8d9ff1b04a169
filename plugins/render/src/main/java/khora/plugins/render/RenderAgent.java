package khora.plugins.render;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import khora.api.agent.Agent;
import khora.api.agent.AgentContext;
import khora.api.agent.AgentProfile;
import khora.api.agent.Budget;
import khora.api.agent.Importance;
import khora.api.agent.Strategy;
import khora.api.agent.Workload;
import khora.api.render.Camera;
import khora.api.render.DrawList;
import khora.api.render.QuadDevice;
import khora.api.render.Surface;
import khora.api.schedule.Phase;
import khora.api.schedule.Schedule;
import khora.simd.Kernels;
import org.osgi.service.component.annotations.Component;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Draws every frame, in as much detail as the DCC has time for, with OpenGL or on the CPU. */
@Component
public final class RenderAgent implements Agent {
    private static final Logger LOG = LoggerFactory.getLogger(RenderAgent.class);

    private final Camera defaultCamera = new Camera();
    private RenderStrategy strategy = RenderStrategy.DOTS;

    /** Before it joins, the agent cannot know whether OpenGL is available, so it quotes every strategy. */
    private volatile boolean offersDevice = true;

    private volatile boolean accelerated;
    private boolean warnedOfChange;

    @Override
    public AgentProfile profile() {
        return AgentProfile.named("render").withImportance(Importance.CRITICAL).withPhases(Phase.RENDER);
    }

    @Override
    public void join(AgentContext context) {
        Surface surface = context.surface();
        Rasteriser rasteriser = new Rasteriser(surface);
        // A replay may ask for an OpenGL strategy on a machine without OpenGL.
        QuadDevice device = surface.device().orElse(rasteriser);
        offersDevice = device != rasteriser;
        accelerated = device.isAccelerated();

        List<Camera> cameras = context.views(Camera.class);
        List<DrawList> lists = context.views(DrawList.class);
        QuadPainter painter = new QuadPainter(surface);
        DrawCallSorter sorter = new DrawCallSorter();
        Schedule schedule = context.schedule();
        Supplier<Kernels> kernels = context.allowsSimd() ? Kernels::fastestIfReady : Kernels::scalar;
        Supplier<int[]> scratch = schedule.perWorker(() -> new int[SpriteChunk.MAX_SPRITES]);
        schedule.system("render-calls").mutates(surface).onFrameThread().runOnce((_, _) -> {
            painter.begin(
                    strategy.usesDevice ? device : rasteriser,
                    cameras.isEmpty() ? defaultCamera : cameras.get(cameras.size() - 1),
                    strategy.detail);
            replay(sorter, lists, painter);
            painter.end();
            double gpuMillis = device.takeGpuMillis();
            if (gpuMillis >= 0) {
                context.reportGpuMillis(gpuMillis);
            }
        });
        schedule.system("render-cull")
                .mutates(surface)
                .runInParts(rasteriser::chunks, (_, _, chunk) -> rasteriser.cull(chunk, kernels.get(), scratch.get()));
        schedule.system("render-tiles")
                .mutates(surface)
                .runInParts(rasteriser::tiles, (_, _, tile) -> rasteriser.drawTile(tile));
        schedule.system("render").mutates(surface).runOnce((_, _) -> {
            int visible = painter.visibleQuads() + rasteriser.visibleStamps();
            context.reportVisibleSprites(visible);
            context.reportWorkload(visible);
            rasteriser.release();
        });
    }

    /**
     * A list or a batch that the game changes while it is drawn loses calls and copies under the painter's hands. That
     * costs the rest of one picture. It is the game's fault, and must not get the renderer quarantined.
     */
    void replay(DrawCallSorter sorter, List<DrawList> lists, QuadPainter painter) {
        try {
            sorter.replay(lists, painter);
        } catch (IndexOutOfBoundsException | NullPointerException e) {
            if (!warnedOfChange) {
                warnedOfChange = true;
                LOG.warn(
                        "A draw list or a sprite batch seems to have changed while it was drawn. Change one only in its flow.",
                        e);
            }
        }
    }

    @Override
    public List<Strategy> quote(Workload workload) {
        return Stream.of(RenderStrategy.values())
                .filter(each -> offersDevice || !each.usesDevice)
                .map(each -> each.quote(workload.size(), accelerated))
                .toList();
    }

    @Override
    public void apply(Budget budget) {
        strategy = RenderStrategy.named(budget.strategy());
    }
}
