package khora.bench.peers;

import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * What games do to single entities. Each entity has six components with 16 fields, and is known by its number. The choices
 * of entities are drawn in advance, and are the same for every contender.
 */
interface Gameplay {
    float DT = 1 / 60f;
    int STATUSES = 6;

    /** How the component that comes and goes is kept, and what else the entities have. Peers see no difference in the first three. */
    enum Churn {
        SPARSE,
        TABLE,
        /** A change filter watches the position. */
        WATCHED,
        /** A seventh component holds a string. */
        OBJECT
    }

    /** Reads and writes the positions of a tenth of the entities, as whole components. */
    Trial getSet(int count);

    /** Does the same in the library's fastest way. */
    default Trial byEntity(int count) {
        return getSet(count);
    }

    /** Each entity steers towards its target's position, and then all move. */
    Trial chase(int count);

    /** Adds a component to each entity, and then removes it. */
    Trial addRemove(int count, Churn churn);

    /** One entity in 25 gains or loses one of {@link #STATUSES} components, and then all move. */
    Trial statuses(int count, Churn churn);

    /** One entity in 20 is despawned and spawned anew, and then all move. */
    Trial respawn(int count, boolean deferred);

    /** An endless series of frames, each of which picks some distinct entities at random. */
    final class Picks {
        private static final int FRAMES = 64;

        private final int[][] frames = new int[FRAMES][];
        private int next;

        Picks(int count, int perFrame) {
            SplittableRandom random = new SplittableRandom(1);
            Arrays.setAll(
                    frames,
                    _ -> random.ints(0, count).distinct().limit(perFrame).toArray());
        }

        int[] next() {
            return frames[next++ % FRAMES];
        }

        /** Returns the status that the entity at a position in the latest frame toggles. */
        int status(int position) {
            return (position + next) % STATUSES;
        }
    }

    /** Returns the number of an entity's target. */
    static int target(int number, int count) {
        return (int) Long.remainderUnsigned(Checksum.mix(number + 1), count);
    }

    /** Returns the statuses that an entity starts with, as bits. Half are set, as they are in the long run. */
    static int firstStatuses(int number) {
        return (int) Checksum.mix(-number - 1) & ((1 << STATUSES) - 1);
    }

    /** Returns a velocity towards a target. It is never tiny, since arithmetic on tiny floats is slow. */
    static float speed(float own, float target) {
        return (target - own) * 0.001f + 1;
    }
}
