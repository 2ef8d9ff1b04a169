package khora.api.control;

import java.time.Duration;
import khora.api.ecs.Registration;

/** What a game tells the DCC. Any thread may call it; each call takes effect at the DCC's next tick. */
public interface Control {
    /** Sets the mode of the agent of this name, present or future. A mode in the user's settings wins over it. */
    void setMode(String agent, AgentMode mode);

    /** Keeps so much time free for a load outside agents, such as an explosion, from now until a time has passed. */
    void expectLoad(double extraMillis, Duration within);

    /** Plans for so many entities, at the cost that has been measured for fewer, from now until a time has passed. */
    void expectEntities(int count, Duration within);

    /** Says that a loading screen is up until the result is closed. Nothing is learnt from its frames. */
    Registration showLoadingScreen();

    /** Adds a region, which changes priorities while the player is in it. */
    Registration addRegion(Region region);

    /** Says where the player is. It allocates nothing, so call it every frame; a flat game passes 0 for z. */
    void setPlayerPosition(float x, float y, float z);

    /** Runs each strategy that the modes allow for a short while, one agent after another, to measure them all. */
    void calibrate();

    /** Says whether a calibration run is under way. */
    boolean isCalibrating();
}
