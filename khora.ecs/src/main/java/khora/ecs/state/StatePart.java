package khora.ecs.state;

import java.io.IOException;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import khora.ecs.save.InconsistentState;
import khora.ecs.save.SaveReader;
import khora.ecs.save.SaveWriter;

/**
 * One kind of a world's state, such as its tables or its hierarchy. Snapshots, saves and the hash all go through the
 * list of parts in {@link WorldState}, so state that is a part cannot be in one of them and forgotten in another.
 *
 * <p>A snapshot is an {@link Image} of every part. A save is such a set of images, written out with a section for each.
 * Going back, from either, has two phases: every part {@linkplain Restorable#prepare prepares} before any part
 * {@linkplain Restorable#restore restores}, so a refusal changes nothing.
 */
interface StatePart {
    /** Returns the name of its section in a save. */
    String section();

    /**
     * Returns an empty image.
     *
     * @param borrows whether the image may refer to the world's own memory in place of a copy. Such an image can only
     *     be written, and only until the world next changes
     */
    Image newImage(boolean borrows);

    /** Reads and checks its section of a save, without changing the world. */
    Restorable read(SaveReader in) throws IOException;

    /** Returns what to restore from a save that lacks its section. A part that older saves lack overrides this. */
    default Restorable readAbsent() throws IOException {
        throw new InconsistentState("it has no " + section() + " section");
    }

    /** Adds to the state hash whatever of it belongs there. */
    void hash(StateHasher hasher);

    /** State that can be put into the world. */
    @FunctionalInterface
    interface Restorable {
        /** Does all that can fail, such as converting values whose schema has changed. It leaves the world alone. */
        default void prepare() throws IOException {}

        /** Replaces the part's state. It does not fail. */
        void restore();
    }

    /** A reusable copy of a part. */
    interface Image extends Restorable {
        /** Brings the copy up to date. It allocates nothing unless the part has grown. */
        void capture();

        /**
         * Does some of the next capture's work ahead of it, for as long as there is time. Returns whether it has come
         * to the end; the next call then starts again.
         */
        default boolean captureSome(BooleanSupplier hasTime) {
            capture();
            return true;
        }

        /** Is shown the images of its snapshot, once. That is for a part whose data another part copies. */
        default void join(List<Image> snapshot) {}

        /**
         * Says whether a save needs its section. Leaving out an empty one keeps the save readable by releases that are
         * older than the part.
         */
        default boolean hasSection() {
            return true;
        }

        /** Writes its section of a save. Unless the image borrows, any thread may. */
        void write(SaveWriter out) throws IOException;

        /** Visits the component values that it holds. */
        default void forEachColumn(Consumer<ColumnImage> action) {}

        /** Returns about how much more memory a capture would take. */
        default long bytesToGrow() {
            return 0;
        }
    }
}
