package khora.api.agent;

import java.util.List;
import java.util.function.Consumer;
import khora.api.ecs.Column;
import khora.api.ecs.ComponentType;
import khora.api.ecs.EventReader;
import khora.api.ecs.Flow;
import khora.api.ecs.PrivateState;
import khora.api.ecs.QueryBuilder;
import khora.api.ecs.Scope;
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

    /** Calls the hook for each entity that has just gained the component. Frame thread, between frames. */
    void onAdd(Class<? extends Record> component, EntityHook hook);

    /**
     * Calls the hook for each entity that is about to lose the component, also through a despawn. Frame thread, between
     * frames.
     */
    void onRemove(Class<? extends Record> component, EntityHook hook);

    /** Calls the hook for each entity that is about to be despawned, before its remove hooks. Frame thread, between frames. */
    void onDespawn(EntityHook hook);

    /**
     * Calls the hook whenever the world holds entities that the other hooks have not announced: right after {@link
     * Agent#join}, and after each load and each restore. Private state has been read by then, and the scope is
     * read-only. Call this in {@code join}.
     */
    void onRestore(Consumer<Scope> hook);

    /**
     * Puts state from outside the world into its snapshots and saves, under a name that is unique in the world. What a
     * save or an earlier version of the agent has left under that name is read at once. The state is written a last
     * time before {@link Agent#leave}, for the next version, unless the agent's own arrival is being rejected. Frame
     * thread, between frames.
     */
    void addState(String name, PrivateState state);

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

    /**
     * Returns one of the engine's services: {@link khora.api.game.Input}; {@link khora.api.audio.Audio} to play sounds, or {@link
     * khora.api.audio.AudioLane} to mix them; or {@link khora.api.control.Control} for hints to the DCC. A mode that the game sets wins over one that an agent sets. Any thread.
     *
     * @throws IllegalArgumentException for any other type
     */
    <T> T service(Class<T> type);

    /**
     * Reports the number that the agent's cost grows with, such as its bodies or voices. From then on it is the {@link
     * Workload#size()} of the agent's quotes, and the DCC forecasts the agent's cost from it. Any thread.
     */
    void reportWorkload(int size);

    /** Reports how long the GPU worked on a recent frame. Call it from one of the agent's systems. */
    void reportGpuMillis(double millis);

    /** For a renderer: reports how many sprites lay inside the picture that it has just drawn. Any thread. */
    void reportVisibleSprites(int count);

    /** Says whether the run allows vector kernels. They give the same bits as their scalar twins. */
    boolean allowsSimd();
}
