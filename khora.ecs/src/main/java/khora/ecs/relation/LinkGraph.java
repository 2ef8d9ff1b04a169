package khora.ecs.relation;

import java.util.function.BooleanSupplier;
import khora.ecs.storage.ChunkedInts;

/**
 * The links of one relation, between entity indices and without their values. Adding, finding and removing a link take
 * constant time.
 *
 * <p>A link is a number in a pool. It is in three lists at once: that of its source, that of its target, and a bucket of a
 * hash table over the pair. The first two are doubly linked and in the order of addition, and the first link's
 * <em>previous</em> is the last, so appending needs no tail. Everything lies in {@link ChunkedInts}, so a snapshot copies
 * only what was written. A stored number is one more than the real one, which makes 0 mean none.
 */
public final class LinkGraph {
    public static final int NONE = -1;

    /** The two <em>ends</em> of a link. Each has a list, and these select it. */
    public static final int SOURCE = 0;

    public static final int TARGET = 1;

    /** With more, the pool's ints could not be indexed. */
    public static final int MAX_LINKS = 1 << 27;

    /** Where a link's ints lie. The first three come in pairs, one for each end. */
    private static final int ENTITY = 0;

    private static final int NEXT = 2;
    private static final int PREVIOUS = 4;

    /** In a free link, this is the next free one. */
    private static final int NEXT_IN_BUCKET = 6;

    private static final int INTS_PER_LINK = 8;
    private static final int FIRST_BUCKETS = 64;

    private final ChunkedInts pool = new ChunkedInts();

    /** The first link of each entity, for each end. */
    private final ChunkedInts heads = new ChunkedInts();

    private final ChunkedInts buckets = new ChunkedInts();
    private int bucketCount = FIRST_BUCKETS;
    private int size;
    private int used;
    private int firstFree = NONE;

    public int size() {
        return size;
    }

    /** Returns a number above every link. */
    public int used() {
        return used;
    }

    public boolean isLink(int link) {
        return link >= 0 && link < used && entity(link, SOURCE) != NONE;
    }

    public int first(int entity, int end) {
        return heads.get(2 * entity + end) - 1;
    }

    public int next(int link, int end) {
        return get(link, NEXT + end);
    }

    public int entity(int link, int end) {
        return get(link, ENTITY + end);
    }

    public int find(int source, int target) {
        if (first(source, SOURCE) == NONE) {
            return NONE;
        }
        int link = buckets.get(bucket(source, target)) - 1;
        while (link != NONE && (entity(link, SOURCE) != source || entity(link, TARGET) != target)) {
            link = get(link, NEXT_IN_BUCKET);
        }
        return link;
    }

    private int bucket(int source, int target) {
        long mixed = ((long) source << Integer.SIZE | target) * 0x9E37_79B9_7F4A_7C15L;
        return (int) (mixed >>> (Long.numberOfLeadingZeros(bucketCount) + 1));
    }

    /** Adds a link that is not there yet, and returns it. */
    public int add(int source, int target) {
        int link = addToSourceOnly(source, target);
        append(link, TARGET);
        return link;
    }

    /** Does the first half of {@link #add}, for a caller that will {@link #append} it to its target in another order. */
    public int addToSourceOnly(int source, int target) {
        if (size == bucketCount) {
            rehash();
        }
        int link = firstFree;
        if (link == NONE) {
            link = used++;
        } else {
            firstFree = get(link, NEXT_IN_BUCKET);
        }
        set(link, ENTITY + SOURCE, source);
        set(link, ENTITY + TARGET, target);
        addToBucket(link);
        append(link, SOURCE);
        size++;
        return link;
    }

    /** Doubles the hash table. It is full, so no link of the pool is free. */
    private void rehash() {
        for (int bucket = 0; bucket < bucketCount; bucket++) {
            buckets.set(bucket, 0);
        }
        bucketCount *= 2;
        for (int link = 0; link < used; link++) {
            addToBucket(link);
        }
    }

    private void addToBucket(int link) {
        int bucket = bucket(entity(link, SOURCE), entity(link, TARGET));
        set(link, NEXT_IN_BUCKET, buckets.get(bucket) - 1);
        buckets.set(bucket, link + 1);
    }

    /** Makes a link the last in the list of one of its ends. */
    public void append(int link, int end) {
        int entity = entity(link, end);
        int first = first(entity, end);
        set(link, NEXT + end, NONE);
        if (first == NONE) {
            heads.set(2 * entity + end, link + 1);
            set(link, PREVIOUS + end, link);
        } else {
            int last = get(first, PREVIOUS + end);
            set(last, NEXT + end, link);
            set(link, PREVIOUS + end, last);
            set(first, PREVIOUS + end, link);
        }
    }

    public void remove(int link) {
        removeFromBucket(link);
        detach(link, SOURCE);
        detach(link, TARGET);
        for (int field = 0; field < NEXT_IN_BUCKET; field++) {
            set(link, field, NONE);
        }
        set(link, NEXT_IN_BUCKET, firstFree);
        firstFree = link;
        size--;
    }

    /** Makes a link the last of the entity at one of its ends. */
    public void moveToBack(int link, int end) {
        detach(link, end);
        append(link, end);
    }

    private void removeFromBucket(int link) {
        int bucket = bucket(entity(link, SOURCE), entity(link, TARGET));
        int after = get(link, NEXT_IN_BUCKET);
        int before = buckets.get(bucket) - 1;
        if (before == link) {
            buckets.set(bucket, after + 1);
            return;
        }
        while (get(before, NEXT_IN_BUCKET) != link) {
            before = get(before, NEXT_IN_BUCKET);
        }
        set(before, NEXT_IN_BUCKET, after);
    }

    private void detach(int link, int end) {
        int entity = entity(link, end);
        int first = first(entity, end);
        int next = next(link, end);
        int previous = get(link, PREVIOUS + end);
        set(next == NONE ? first : next, PREVIOUS + end, previous);
        if (link == first) {
            heads.set(2 * entity + end, next + 1);
        } else {
            set(previous, NEXT + end, next);
        }
    }

    /** Returns all links, by the index of their entity at one end and then in that entity's order. */
    public int[] inOrderOf(int end) {
        int[] links = new int[size];
        for (int entity = 0, count = 0; count < size; entity++) {
            for (int link = first(entity, end); link != NONE; link = next(link, end)) {
                links[count++] = link;
            }
        }
        return links;
    }

    /** Makes this graph equal to another, for as long as there is time. Returns whether it has finished. */
    public boolean copyFrom(LinkGraph other, BooleanSupplier hasTime) {
        bucketCount = other.bucketCount;
        size = other.size;
        used = other.used;
        firstFree = other.firstFree;
        return pool.copyFrom(other.pool, hasTime)
                && heads.copyFrom(other.heads, hasTime)
                && buckets.copyFrom(other.buckets, hasTime);
    }

    public long bytes() {
        return pool.bytes() + heads.bytes() + buckets.bytes();
    }

    private int get(int link, int field) {
        return pool.get(link * INTS_PER_LINK + field) - 1;
    }

    private void set(int link, int field, int value) {
        pool.set(link * INTS_PER_LINK + field, value + 1);
    }
}
