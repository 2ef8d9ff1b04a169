package khora.engine.plugin;

import java.util.List;
import khora.api.agent.Workload;
import khora.api.spi.Notice;

/** Where plugins take effect. Called by the thread that loads them. */
public interface Socket {
    /**
     * Takes some plugins out and puts others in, all between the same two frames, and then publishes the notices. On
     * return no call into those that left is under way. If it throws, nothing has changed.
     */
    void swap(List<Plugin> leaving, List<Plugin> joining, List<Notice> notices) throws Rejection, InterruptedException;

    /** Returns what a new agent is to quote for. */
    Workload workload();
}
