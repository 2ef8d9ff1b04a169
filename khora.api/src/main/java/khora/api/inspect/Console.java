package khora.api.inspect;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import khora.api.control.AgentMode;
import khora.api.settings.Settings;

/** What a {@link Monitor} sees and steers. Any thread may call it, and no call holds up a frame. The engine implements it. */
public interface Console {
    /** The most entities that one call of {@link #entities} lists. */
    int MAX_ENTITIES = 10_000;

    /** Returns the settings of the monitor's own bundle. */
    Settings settings();

    /**
     * Returns the engine's state as the JSON object that {@code docs/inspector.md} describes.
     *
     * @param firstFrame the first frame whose figures are wanted, if they are still kept
     * @param firstEvent likewise for events, which are numbered from 0
     */
    String state(long firstFrame, long firstEvent);

    /** Returns where the time of one frame went, as JSON, if it is among the latest 600 frames or the worst 10 of the run. */
    Optional<String> frame(long number);

    /**
     * Lists entities as JSON. The search is spread over as many frames as it needs, and ends if the result is cancelled. The
     * result fails with an {@link IllegalArgumentException} if there is no such component.
     *
     * @param with the names of the components that an entity must have
     * @param without likewise, those that it must not have
     * @param name a part of its name in any letter case, or empty
     * @param from 0, or the member {@code next} of the last result to go on from there
     * @throws IllegalArgumentException unless the limit is from 1 to {@value #MAX_ENTITIES}
     */
    CompletableFuture<String> entities(List<String> with, List<String> without, String name, int from, int limit);

    /**
     * Returns an entity's values and relatives as JSON, as they are between two frames. The result fails with a {@link
     * java.util.NoSuchElementException} if it is not alive.
     */
    CompletableFuture<String> entity(long id);

    /** Returns the values of the singletons as JSON, as they are between two frames. */
    CompletableFuture<String> singletons();

    /**
     * Sets an agent's mode, until the run ends or the settings file changes it. No file is written.
     *
     * @throws IllegalArgumentException if there is no such agent, or the mode does not suit its strategies
     */
    void setMode(String agent, AgentMode mode);

    /**
     * Starts or stops a bundle, until the run ends or the settings file changes that. No file is written.
     *
     * @throws IllegalArgumentException if there is no such bundle
     */
    void setEnabled(String bundle, boolean enabled);

    /**
     * Begins a trace with the next frame, in a new file of the engine's folder for recordings. The result completes with
     * that file once the starting state is in it. It fails with an {@link IllegalStateException} if a trace is being
     * recorded, and with an {@link java.io.IOException} if this one cannot be written.
     */
    CompletableFuture<Path> startTrace();

    /** Ends the trace, whoever began it. The result completes with its file once that is whole, or fails as a start does. */
    CompletableFuture<Path> stopTrace();

    /** Returns the way to pause, step and rewind the game. */
    TimeControl time();

    /**
     * Sets one field between two frames. Change filters see that, and a trace holds it. The result fails with an {@link
     * IllegalArgumentException} if there is no such field, or the field or its record's constructor refuses the value.
     *
     * @param entity the entity's id, or {@link khora.api.ecs.Entity#NO_ID} for a singleton
     * @param field such as {@code Position.x}
     */
    CompletableFuture<Void> edit(long entity, String field, String value);

    /** Begins to capture the load as a scenario for the simulator. The result is as for {@link #startTrace}. */
    CompletableFuture<Path> startCapture();

    /** Ends the capture, whoever began it. The result completes with its file once that is written. */
    CompletableFuture<Path> stopCapture();
}
