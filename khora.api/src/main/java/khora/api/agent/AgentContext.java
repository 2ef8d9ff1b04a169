package khora.api.agent;

import java.util.List;
import khora.api.ecs.Column;
import khora.api.ecs.ComponentType;
import khora.api.ecs.EventReader;
import khora.api.ecs.Flow;
import khora.api.ecs.QueryBuilder;
import khora.api.ecs.Template;
import khora.api.ecs.World;
import khora.api.render.Surface;
import khora.api.schedule.Schedule;
import khora.api.settings.Settings;

/** What an agent works with. Whatever it adds here is removed when it leaves. */
public interface AgentContext {
    /** Returns the schedule. Any thread. The time of the systems added through it is the agent's cost. */
    Schedule schedule();

    /** Adds a flow to the game's world. Frame thread, between frames. */
    void addFlow(Flow<?> flow);

    /** Begins a query, for a flow or a system to run through its own scope. Frame thread, between frames. */
    QueryBuilder query();

    /** Returns a template to spawn from with commands. Frame thread, between frames. */
    Template template(Record... components);

    /** Opens a reader of the events sent from now on. Frame thread, between frames. */
    <T extends Record, C extends Column<T>> EventReader<T, C> reader(String name, ComponentType<T, C> type);

    /** Creates a singleton, unless one has survived from an earlier version of the bundle or a save. Frame thread, between frames. */
    void initSingleton(Record value);

    /**
     * Makes a world for entities that are no part of the game, such as particles, and is closed when the agent leaves.
     * The systems that use it declare that they mutate it. Frame thread, between frames.
     */
    World newWorld();

    /** Returns the published views of one type. The list is read-only and live; read it in the render phase. */
    <V> List<V> views(Class<V> type);

    /** Returns what a renderer draws on. Any thread. */
    Surface surface();

    /** Returns the settings of the agent's bundle. Reading one allocates, so do it outside the hottest loops. */
    Settings settings();

    /** Reports how long the GPU worked on a recent frame. Call it from one of the agent's systems. */
    void reportGpuMillis(double millis);
}
