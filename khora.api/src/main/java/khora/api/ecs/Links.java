package khora.api.ecs;

/**
 * The links of one {@link Relation}. A link is a number, which is also its row in {@link #read()} and {@link #write()}.
 * Nothing here allocates or keeps a position, so loops may nest.
 *
 * {@snippet :
 * for (int link = owes.firstFrom(ann); link != Links.NONE; link = owes.nextFrom(link)) {
 *     pay(owes.target(link), owes.read().coins(link));
 * }
 * }
 *
 * <p>An entity's links come in the order in which they were made. A number holds until its link is removed or the world
 * is restored or loaded, and is no part of the state, so do not store one.
 *
 * @param <C> the relation's column
 */
public interface Links<C extends Column<?>> {
    /** Stands for no link. */
    int NONE = -1;

    /** Returns the link from a source to a target, or {@link #NONE}. */
    int find(long source, long target);

    /** Does the same for handles. */
    int find(Entity source, Entity target);

    /** Returns the first link from a source, or {@link #NONE} if it has none or is dead. */
    int firstFrom(long source);

    /** Does the same for a handle. */
    int firstFrom(Entity source);

    /** Returns the next link from the same source, or {@link #NONE}. */
    int nextFrom(int link);

    /** Returns the first link to a target, or {@link #NONE} if it has none or is dead. */
    int firstTo(long target);

    /** Does the same for a handle. */
    int firstTo(Entity target);

    /** Returns the next link to the same target, or {@link #NONE}. */
    int nextTo(int link);

    /** Returns the id of a link's source. */
    long source(int link);

    /** Returns the id of a link's target. */
    long target(int link);

    /** Returns the links' values, read-only. The column is valid until the next link is made, or the world is loaded or repacked. */
    C read();

    /** Returns the links' values, writable, on the same terms. */
    C write();
}
