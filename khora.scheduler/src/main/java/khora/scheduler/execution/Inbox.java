package khora.scheduler.execution;

import java.util.Queue;
import java.util.function.Consumer;
import org.jctools.queues.varhandle.MpscVarHandleArrayQueue;

/**
 * A bounded queue that any thread offers to and one thread drains.
 *
 * @param <T> what is handed over
 */
public final class Inbox<T> {
    private final Queue<T> queue;

    /** Rounds the capacity up to a power of two. */
    public Inbox(int capacity) {
        queue = new MpscVarHandleArrayQueue<>(capacity);
    }

    /** Returns false if the inbox is full. */
    public boolean offer(T item) {
        return queue.offer(item);
    }

    /** Hands over only what was waiting at the start, so that a busy sender cannot hold the receiver up. */
    public void drain(Consumer<T> receiver) {
        for (int waiting = queue.size(); waiting > 0; waiting--) {
            receiver.accept(queue.remove());
        }
    }
}
