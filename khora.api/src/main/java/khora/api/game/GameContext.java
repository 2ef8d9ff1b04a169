package khora.api.game;

import java.util.List;
import java.util.OptionalInt;
import khora.api.agent.Agent;
import khora.api.control.Control;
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

    /** Returns the way to give the DCC hints and modes. */
    Control control();

    /** Returns the keyboard. */
    Input input();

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
