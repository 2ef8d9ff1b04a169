package khora.engine.plugin;

import java.util.List;
import khora.api.agent.Workload;
import khora.api.spi.Notice;

/** The place where plugins take effect: a running engine, or a workbench. The thread that loads plugins calls it. */
public interface PluginTarget {
    /**
     * Removes some plugins and adds others, all between the same two frames, and then publishes the notices. When it
     * returns, no call into a removed plugin is under way. If it throws, nothing has changed.
     */
    void swap(List<Plugin> leaving, List<Plugin> joining, List<Notice> notices)
            throws BundleRejectedException, InterruptedException;

    /** Returns the task that warms up a plugin that is about to be swapped in. It runs the plugin's code, so it may hang. */
    default Runnable warmUpOf(Plugin plugin) throws InterruptedException {
        return () -> {};
    }

    /** Returns the workload for which a new agent gives its first quotes. */
    Workload workload();
}
