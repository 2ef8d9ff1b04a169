package khora.api.spi;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the engine does with a scheduler, and a game does not. Frame thread and between frames, unless a method says otherwise. */
public interface ScheduleControl {
    /** Is called in each frame, once its posted work is done. */
    interface BeforeSystems {
        /** Is told whether any work had been posted. */
        void run(boolean hadPostedWork);
    }

    /** Takes the times of a frame's pieces. */
    interface Times {
        /** Takes one time. The agent is null unless the piece is an agent's system. */
        void add(String name, @Nullable String agent, long nanos);
    }

    void setBeforeSystems(BeforeSystems hook);

    /** Returns what the last frame took from outside. */
    FrameInputs lastInputs();

    /** Runs a frame again, from after its posted work. Only what can change the simulation takes part, and of agents only these. */
    void repeat(FrameInputs inputs, Set<String> agents);

    /** Says whether the calling thread is running a step or a frame again. Any thread. */
    boolean isCallerRerunning();

    /** Runs the flows, and the systems of the render phases that only draw, without any time passing. */
    void redraw();

    /** Runs now the work that has been posted for the next frame. */
    void runPostedWork();

    /** Takes an edge to a name that no system has ever had for no edge, where it would be refused as misspelt. */
    void ignoreUnknownEdges();

    /** Has only so many of the workers take work from now on. */
    void useWorkers(int count);

    /** Has systems run one after another from now on, with a probe in between, or with null side by side again. */
    void setProbe(@Nullable SystemProbe probe);

    /** Hands over the time of each system that has run since the last call. It allocates nothing. */
    void takeSystemTimes(Times taker);

    /** Does the same for the scheduler's own work, such as fences and flows. */
    void takeOwnTimes(Times taker);
}
