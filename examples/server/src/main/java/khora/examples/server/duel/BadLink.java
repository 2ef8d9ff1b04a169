package khora.examples.server.duel;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** One direction of a simulated network, which delays, reorders and loses packets. Its time counts in frames. */
final class BadLink {
    /**
     * A player's inputs from a step on. Each packet repeats all that the other side has not acknowledged, so a lost one needs no resending.
     *
     * @param acknowledged how many of the receiver's own inputs the sender has
     */
    record Packet(int firstStep, List<Integer> inputs, int acknowledged) {}

    private record InFlight(long arrival, Packet packet) {}

    private static final int DELAY = 3;
    private static final int JITTER = 4;
    private static final double LOSS = 0.15;

    private final RandomGenerator random;
    private final Queue<InFlight> packets = new PriorityQueue<>(Comparator.comparingLong(InFlight::arrival));
    private long now;

    BadLink(long seed) {
        random = new SplittableRandom(seed);
    }

    void send(Packet packet) {
        if (random.nextDouble() >= LOSS) {
            packets.add(new InFlight(now + DELAY + random.nextInt(JITTER + 1), packet));
        }
    }

    /** Lets a frame pass, and hands over the packets that arrive in it. */
    void receive(Consumer<Packet> receiver) {
        now++;
        while (!packets.isEmpty() && packets.peek().arrival() <= now) {
            receiver.accept(packets.remove().packet());
        }
    }
}
