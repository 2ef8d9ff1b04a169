package khora.api.spi;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import khora.api.ecs.Flow;
import khora.api.ecs.Registration;
import khora.api.ecs.SaveException;
import khora.api.ecs.Snapshot;

/** Implemented by every {@link khora.api.ecs.World}, so that a scheduler can run systems on it. */
public interface HostedWorld {
    /** Returns the object through which a scheduler runs systems on the world. */
    SystemHost systemHost();

    /**
     * Prepares to take one bundle's classes out of the world and another's in. It changes nothing yet, and throws if data
     * that is there would not fit the arriving components.
     */
    TypeSwap swapTypes(Predicate<Class<?>> leaving, Predicate<Class<?>> arriving, List<Class<?>> components);

    /**
     * Does what {@link #swapTypes} does, for a swap in which a game is set up again. It takes a snapshot.
     *
     * @param empty a snapshot from before anything was added to the world
     */
    WorldReload reload(
            Snapshot empty, Predicate<Class<?>> leaving, Predicate<Class<?>> arriving, List<Class<?>> components);

    /** Returns the owners of what is registered with the world and its schedulers. */
    Owners owners();

    /** Returns the stable names of the components that have a singleton. */
    Set<String> singletonNames();

    /** Returns the world's access counts. From the first call on, it also finds hot fields. */
    UsageExchange usage();

    /** Returns the object through which tools read and edit the world. */
    WorldBrowser browser();

    /** Returns a number that has grown if anything was written since it was last asked for. */
    long sumOfEpochs();

    /** Returns the object that keeps event readers right while steps are run again. */
    EventReplay eventReplay();

    /** Returns the object through which the engine changes layouts. */
    LayoutControl layoutControl();

    /** Returns the state of the world's first scheduler. */
    ScheduleState scheduleState();

    /** Returns the rules that the world and its scheduler simulate by. */
    SimulationRules rules();

    /**
     * Copies some more of the world for the next {@link #draftSave}, which then copies only what has been written since.
     * Called in successive frames, it spreads the cost of a large save over them.
     *
     * @return whether the whole world has been passed over
     */
    boolean copyAhead(long budgetNanos);

    /**
     * Does the part of a save that needs the world: copies what has been written since the last one, and runs the game's
     * own codecs. If the heap has no room for a copy, the result {@linkplain PendingSave#readsTheWorld reads the world itself}.
     */
    PendingSave draftSave(Path file) throws SaveException;

    /**
     * Has the private states and the restore hooks act as if the present state had just been loaded. What their owners
     * keep outside a save, such as a solver's caches, is then the same as after a load of a save made now.
     */
    void restoreInPlace();

    /** Saves a snapshot and leaves the world alone, so it works from any thread while a frame stands still half done. */
    void saveSnapshot(Snapshot snapshot, Path file) throws SaveException;

    /** Adds a flow whose failures go to its owner, each time, and not to the world's handler. */
    Registration addFlow(Flow<?> flow, Consumer<RuntimeException> onFailure);

    /** Returns a new observer for an owner, who is named in errors as in "the agent physics". */
    WorldObserver newObserver(String owner, Consumer<RuntimeException> onFailure);

    /** Checks a save's header and checksum without loading it, and returns the checksum. Any thread. */
    int checkSave(Path file) throws SaveException;

    /** Passes every later call of the world's {@code save} and {@code load} through an interceptor. */
    void interceptSaves(SaveInterceptor interceptor);
}
