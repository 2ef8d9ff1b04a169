package khora.examples.server.duel;

import java.util.SplittableRandom;
import java.util.function.IntSupplier;
import java.util.random.RandomGenerator;
import khora.api.layout.Layout;
import khora.engine.Engine;
import khora.engine.EngineBuilder;

/**
 * Has two peers with different workers, layouts and strategies play each other, and compares their worlds at every confirmed
 * step. The optional argument is the number of steps.
 */
public final class Duel {
    private Duel() {}

    /** Plays, and exits with status 1 if the peers part. */
    public static void main(String[] arguments) {
        System.exit(play(arguments.length == 0 ? 10_000 : Integer.parseInt(arguments[0])) ? 0 : 1);
    }

    private static boolean play(int steps) {
        BadLink toFirst = new BadLink(1);
        BadLink toSecond = new BadLink(2);
        try (Peer first = new Peer(0, engine(1, Layout.FIELDS, Collisions.EVERY_SHOT), bot(3), toFirst, toSecond);
                Peer second = new Peer(
                        1,
                        engine(3, Layout.ROWS, Collisions.NEAR_SHOTS).repackEvery(1000),
                        bot(4),
                        toSecond,
                        toFirst)) {
            for (int agreed = 0; agreed < steps; ) {
                first.frame();
                second.frame();
                for (;
                        agreed
                                < Math.min(
                                        first.confirmedHashes().size(),
                                        second.confirmedHashes().size());
                        agreed++) {
                    if (!first.confirmedHashes()
                                    .get(agreed)
                                    .equals(second.confirmedHashes().get(agreed))
                            || first.hasFailed()
                            || second.hasFailed()) {
                        IO.println("The peers part before step " + agreed + ".");
                        return false;
                    }
                }
            }
            IO.println("The peers agree on each of " + steps + " confirmed steps.\n" + first + "\n" + second);
            return true;
        }
    }

    private static EngineBuilder engine(int workers, Layout layout, String strategy) {
        return Engine.builder().workers(workers).layout(layout).set("agents.collisions.mode.manual=" + strategy);
    }

    /** Returns a player who changes keys every few steps. */
    private static IntSupplier bot(long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        int[] held = {0};
        return () -> {
            held[0] = random.nextInt(8) == 0 ? random.nextInt(2 * Arena.FIRE) : held[0];
            return held[0];
        };
    }
}
