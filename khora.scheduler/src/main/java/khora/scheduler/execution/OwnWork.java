package khora.scheduler.execution;

/** What the scheduler does in a frame besides running systems. */
public enum OwnWork {
    BEFORE_PHASES("(posted work and history)"),
    FENCES("(fences)"),
    FLOWS("(flows)"),
    MAINTENANCE("(maintenance)");

    private final String label;

    OwnWork(String label) {
        this.label = label;
    }

    /** Returns the name that people see. The brackets set it apart from a system's. */
    public String label() {
        return label;
    }
}
