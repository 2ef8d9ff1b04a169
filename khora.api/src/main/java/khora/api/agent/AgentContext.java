package khora.api.agent;

import java.util.List;
import khora.api.ecs.Flow;
import khora.api.render.Surface;
import khora.api.schedule.Schedule;
import khora.api.settings.Settings;

/** What an agent works with. Whatever it adds here is removed when it leaves. */
public interface AgentContext {
    /** Returns the schedule. The time of the systems added through it is the agent's cost. */
    Schedule schedule();

    /** Adds a flow to the game's world. Frame thread, between frames. */
    void addFlow(Flow<?> flow);

    /** Returns the published views of one type. The list is read-only and live; read it in the render phase. */
    <V> List<V> views(Class<V> type);

    /** Returns what a renderer draws on. */
    Surface surface();

    /** Returns the settings of the agent's bundle. Reading one allocates, so do it outside the hottest loops. */
    Settings settings();

    /** Reports how long the GPU worked on a recent frame. Call it from one of the agent's systems. */
    void reportGpuMillis(double millis);
}
