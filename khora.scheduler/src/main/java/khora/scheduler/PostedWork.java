package khora.scheduler;

import static java.util.Objects.requireNonNull;

import java.util.Queue;
import java.util.function.Consumer;
import khora.api.ecs.World;
import khora.api.spi.Owner;
import khora.scheduler.execution.Inbox;
import org.jctools.queues.varhandle.SpmcVarHandleArrayQueue;
import org.jspecify.annotations.Nullable;

/** Carries posted work to the frame thread, and runs it for the owner that posted it unless that has left meanwhile. */
final class PostedWork {
    /** It is used again and again, so that posting in every frame allocates nothing. */
    private static final class Envelope {
        @Nullable
        Owner owner;

        @Nullable
        Consumer<World> work;
    }

    /** How many posts in one frame find an envelope waiting. */
    private static final int SPARE_ENVELOPES = 1024;

    private final Inbox<Envelope> inbox;
    private final Queue<Envelope> spares = new SpmcVarHandleArrayQueue<>(SPARE_ENVELOPES);
    private final Consumer<Consumer<World>> runner;
    private final Consumer<Envelope> opener = this::open;
    private boolean opened;

    PostedWork(int capacity, Consumer<Consumer<World>> runner) {
        this.inbox = new Inbox<>(capacity);
        this.runner = runner;
    }

    /** Returns false if the inbox is full, or the owner has left. Any thread. */
    boolean offer(Owner owner, Consumer<World> work) {
        requireNonNull(work, "The posted work is null.");
        if (owner.isClosed()) {
            return false;
        }
        Envelope spare = spares.poll();
        Envelope envelope = spare == null ? new Envelope() : spare;
        envelope.owner = owner;
        envelope.work = work;
        return inbox.offer(envelope);
    }

    /** Runs the work that has been posted so far, and says whether there was any. Frame thread. */
    boolean run() {
        opened = false;
        inbox.drain(opener);
        return opened;
    }

    private void open(Envelope envelope) {
        opened = true;
        Owner owner = requireNonNull(envelope.owner);
        Consumer<World> work = requireNonNull(envelope.work);
        envelope.owner = null;
        envelope.work = null;
        spares.offer(envelope);
        if (!owner.isClosed()) {
            Owner previous = owner.enter();
            try {
                runner.accept(work);
            } finally {
                previous.enter();
            }
        }
    }
}
