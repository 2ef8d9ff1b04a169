package khora.api.agent;

/** What an agent is asked to quote for. Valid during the call. */
public interface Workload {
    /** Returns the number of live entities. */
    int entityCount();
}
