package khora.bench.peers;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** The workloads that every library runs, each in its own fastest idiom. A count is one of entities. */
interface Contender {
    float DT = 1 / 60f;
    int INVERSIONS = 100;

    /** Each of so many archetypes has {@code Data}, and the letters of its number's bits. */
    int FRAGMENTS = 26;

    /** The letters of the four archetypes of {@link #schedule}: AB, ABC, ABCD and ABCE. */
    List<Integer> SCHEDULED = List.of(0b00011, 0b00111, 0b01111, 0b10111);

    /** Makes a world, and entities with a matrix and three vectors, one at a time. */
    Trial insert(int count);

    /** The same, in one call where the library has one. */
    default Trial insertBatch(int count) {
        return insert(count);
    }

    /** Adds velocity to position, in what {@link #insert} makes. */
    Trial iterate(int count);

    /** Doubles one float, in archetypes of so many entities. */
    Trial fragments(int count);

    /** Inverts each entity's matrix again and again. */
    Trial invert(int count);

    /** Adds velocity times a step to position, once the entities of these numbers have been replaced. */
    Trial move(int count, int[] replaced);

    /** Adds a component to each entity, and then removes it. */
    Trial addRemove(int count);

    /** The same, through a query where the library can. */
    default Trial addRemoveBatch(int count) {
        return addRemove(count);
    }

    /** Reads the position of each entity, in this order of their numbers. */
    Trial get(int[] order);

    /** Runs three systems that swap A with B, C with D, and C with E, over four archetypes of so many entities. */
    Trial schedule(int count);

    /** Returns a trial whose checksum also sees the state between the two halves of its operation. */
    static Trial inHalves(Runnable first, Runnable second, LongSupplier checksum) {
        return new Trial(
                () -> {
                    first.run();
                    second.run();
                },
                () -> {
                    first.run();
                    long between = checksum.getAsLong();
                    second.run();
                    return Checksum.mix(between) + checksum.getAsLong();
                });
    }

    /** Returns a trial that makes something anew each time. */
    static <T> Trial making(Supplier<T> maker, Consumer<T> closer, ToLongFunction<T> checksum) {
        return new Trial(() -> closer.accept(maker.get()), () -> checksum.applyAsLong(maker.get()));
    }

    /** Returns a trial whose operation computes a sum, and keeps it from the JIT's reach. */
    static Trial summing(IntSupplier sum) {
        int[] result = new int[1];
        return new Trial(() -> result[0] = sum.getAsInt(), () -> result[0]);
    }
}
