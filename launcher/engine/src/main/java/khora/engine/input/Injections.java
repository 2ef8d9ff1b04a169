package khora.engine.input;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import khora.api.ecs.World;
import khora.api.spi.HostedWorld;
import khora.api.spi.Injection;
import khora.api.spi.Notice;
import khora.api.spi.Owner;
import khora.api.spi.Throwables;

/** Brings edits and events from outside into the world, between frames, and lists them for the trace and the history. */
public final class Injections {
    private static final int MAX_WAITING = 1 << 16;

    /** Keeps an event well within one line of a trace. */
    private static final int MAX_RECORDED_CHARS = 1 << 19;

    private record Waiting(Owner sender, Record event) {}

    private final World world;
    private final Consumer<Notice> notices;
    private final Queue<Waiting> waiting = new LinkedBlockingQueue<>(MAX_WAITING);
    private final List<Injection> made = new ArrayList<>();
    private Consumer<Injection> listener = _ -> {};
    private BooleanSupplier isRecorded = () -> false;
    private volatile boolean ignoresEvents;

    public Injections(World world, Consumer<Notice> notices) {
        this.world = world;
        this.notices = notices;
    }

    /** Sets who is told of each injection. Events are turned into text only while something records them. */
    public void recordWith(Consumer<Injection> recorder, BooleanSupplier isOn) {
        listener = recorder;
        isRecorded = isOn;
    }

    /** Sets whether events are dropped, as they are while recorded ones take their place. */
    public void ignoreEvents(boolean ignore) {
        ignoresEvents = ignore;
    }

    /** Queues an event, and says whether there was room. Any thread. */
    public boolean offer(Owner sender, Record event) {
        return ignoresEvents || waiting.offer(new Waiting(sender, event));
    }

    /** Sends the events that are waiting. */
    public void sendWaiting() {
        for (int left = waiting.size(); left > 0; left--) {
            Waiting next = waiting.remove();
            try {
                if (!next.sender.isClosed()) {
                    send(next.event);
                }
            } catch (RuntimeException e) {
                notices.accept(Notice.of(
                        Notice.Type.ALERT, "khora", "an event from outside failed: " + Throwables.describe(e)));
            }
        }
    }

    private void send(Record event) {
        world.send(event);
        if (isRecorded.getAsBoolean()) {
            Injection.Event described = ((HostedWorld) world).browser().describe(event);
            if (described.fields().values().stream().mapToLong(String::length).sum() > MAX_RECORDED_CHARS) {
                throw new IllegalArgumentException(described.type() + " was sent, but is too large to be recorded");
            }
            note(described);
        }
    }

    /** Makes a change, or throws an {@link IllegalArgumentException} and changes nothing. */
    public void apply(Injection injection) {
        ((HostedWorld) world).browser().apply(injection);
        note(injection);
    }

    private void note(Injection injection) {
        made.add(injection);
        listener.accept(injection);
    }

    /** Returns what has been injected since the last call. */
    public List<Injection> takeMade() {
        List<Injection> taken = made.isEmpty() ? List.of() : List.copyOf(made);
        made.clear();
        return taken;
    }
}
