package khora.api.schedule;

/**
 * Is told of each piece of work in a frame, on the thread that does it: a chunk of a system, a fence, the flows or the
 * world's maintenance. One worker's pieces do not nest. It must be quick, and must not throw.
 */
public interface Profiler {
    /** Says that a worker begins a piece. Worker 0 is the frame thread. */
    void begin(int worker);

    /** Says that it has finished it. What is no system has a name in parentheses. */
    void end(int worker, String system, int chunk);
}
