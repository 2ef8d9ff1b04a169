package khora.api.game;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import khora.api.agent.Agent;
import khora.api.audio.Audio;
import khora.api.control.Control;
import khora.api.ecs.SaveException;
import khora.api.ecs.World;
import khora.api.schedule.Schedule;

/** What the engine hands a game. */
public interface GameContext {
    /** Returns the world. */
    World world();

    /** Returns the world's schedule. */
    Schedule schedule();

    /** Adds an agent of the game's own, from the next frame on. */
    void addAgent(Agent agent);

    /**
     * Returns a service that one of the plugins that the game requires offers under this interface, or the one with the
     * highest ranking if several do. Ask once, in {@link Game#setUp}, and keep it.
     *
     * @throws IllegalStateException if none of them offers it
     */
    <T> T service(Class<T> type);

    /** Returns the way to give the DCC hints and modes. */
    Control control();

    /** Returns the keyboard, the mouse and the gamepads. */
    Input input();

    /** Returns an action with its default keys. A player changes them under its name in the settings' table {@code actions}. */
    Action action(String name, Key... defaults);

    /** Returns the way to play sounds. */
    Audio audio();

    /** Sets the rate of the fixed step, from 1 to 10,000; 60 by default. Call it in {@link Game#setUp}. A reload cannot change it. */
    void setStepsPerSecond(int rate);

    /**
     * Returns the folder for this user's saves and the like, which it creates.
     *
     * @throws java.io.UncheckedIOException if it cannot be created
     */
    Path dataFolder();

    /** Returns the window, or what stands in for it. */
    Screen screen();

    /** Returns the figures for a HUD. */
    Performance performance();

    /**
     * Saves the world as it is before the next frame. Any thread. The file is written in the background, and replaced
     * whole or not at all.
     *
     * @return the file once it is written, or else a {@link SaveException}, which is also logged
     */
    CompletableFuture<Path> save(Path file);

    /**
     * Replaces the world with a save before the next frame, or leaves it as it is. Any thread. The save brings its own
     * mode, unless the game sets one in the same frame as it calls this.
     *
     * @return the file once it is loaded, or else a {@link SaveException}, which is also logged
     */
    CompletableFuture<Path> load(Path file);

    /**
     * Sends an event from outside the simulation, such as a message from the network. Its readers get it in the next frame. Unlike
     * {@linkplain Schedule#post posted work} it is in a trace and in the history, so a replay ignores this call and sends what was
     * recorded. Its object fields need codecs for that. Any thread; never blocks.
     *
     * @return false if 65,536 events are waiting already, in which case this one is not sent
     * @throws IllegalArgumentException if the record is not annotated with {@link khora.api.ecs.ComponentData}
     */
    boolean postEvent(Record event);

    /** Ends the run after this frame, as closing the window does. Any thread. */
    void quit();

    /** Says whether there is no window, and so nobody at the keyboard. */
    boolean isHeadless();

    /** Says whether vector kernels may be used, or only their scalar twins. */
    boolean allowsSimd();

    /** Returns the seed from which a new world should be made. */
    long seed();

    /** Returns the number of entities that the user asked for, if any. */
    OptionalInt entities();

    /** Returns the arguments after {@code --} on the command line. */
    List<String> arguments();
}
