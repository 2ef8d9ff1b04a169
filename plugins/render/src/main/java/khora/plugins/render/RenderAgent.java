package khora.plugins.render;

import java.util.List;
import java.util.Locale;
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
import khora.api.render.Surface;
import khora.api.schedule.Phase;
import org.osgi.service.component.annotations.Component;

/** Draws every frame, in as much detail as the DCC has time for. */
@Component
public final class RenderAgent implements Agent {
    private final Camera defaultCamera = new Camera();
    private Lane lane = Lane.DOTS;

    @Override
    public AgentProfile profile() {
        return AgentProfile.named("render").withImportance(Importance.CRITICAL).withPhases(Phase.RENDER);
    }

    @Override
    public void join(AgentContext context) {
        Surface surface = context.surface();
        List<Camera> cameras = context.views(Camera.class);
        List<DrawList> lists = context.views(DrawList.class);
        PixelPainter painter = new PixelPainter();
        context.schedule().system("render").mutates(surface).onFrameThread().runOnce((_, _) -> {
            painter.begin(surface, cameras.isEmpty() ? defaultCamera : cameras.get(cameras.size() - 1), lane);
            for (int i = 0; i < lists.size(); i++) {
                lists.get(i).replay(painter);
            }
        });
    }

    @Override
    public List<Strategy> quote(Workload workload) {
        return Stream.of(Lane.values())
                .map(each -> each.quote(workload.entityCount()))
                .toList();
    }

    @Override
    public void apply(Budget budget) {
        lane = Lane.valueOf(budget.strategy().toUpperCase(Locale.ROOT));
    }
}
