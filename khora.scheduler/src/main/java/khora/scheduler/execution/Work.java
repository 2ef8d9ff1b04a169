package khora.scheduler.execution;

/** Something that the threads of a {@link Crew} share. Worker 0 is the frame thread. Thread-safe. */
public interface Work {
    /** Claims one piece and does it. Returns false if there was none for this worker. */
    boolean tryOne(int worker);

    /** Says whether {@link #tryOne} might find a piece. If not, whoever offers one later sees to waking someone. */
    boolean hasOneFor(int worker);

    /** Says whether every piece has been done. */
    boolean isDone();
}
