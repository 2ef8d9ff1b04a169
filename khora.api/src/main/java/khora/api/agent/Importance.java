package khora.api.agent;

/** How much a frame needs an agent. */
public enum Importance {
    /** Always runs, and goes first among what is ready to run. */
    CRITICAL,
    /** Always runs. */
    IMPORTANT,
    /** Is skipped in a frame that is already over budget, and so may not write the simulation. */
    OPTIONAL
}
