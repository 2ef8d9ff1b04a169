package khora.ecs.entity;

import java.util.function.BooleanSupplier;
import khora.ecs.storage.ChunkedInts;

/**
 * Parents and children, as links between entity indices. The links lie outside the archetypes, so they split no table.
 * A parent's children form a circular list in the order of attachment. It takes no memory until it is used.
 */
public final class Hierarchy {
    public static final int NONE = -1;

    private static final int PARENT = 0;
    private static final int FIRST_CHILD = 1;
    private static final int NEXT = 2;
    private static final int PREVIOUS = 3;
    private static final int LINKS = 4;

    /** {@value #LINKS} per entity, each an index plus one so that zero means none. */
    private ChunkedInts links = new ChunkedInts();

    private int attached;

    public boolean isEmpty() {
        return attached == 0;
    }

    /** Says whether the entity has a parent or a child. */
    boolean isLinked(int index) {
        return !isEmpty() && (parent(index) != NONE || firstChild(index) != NONE);
    }

    public int parent(int index) {
        return link(index, PARENT);
    }

    public int firstChild(int index) {
        return link(index, FIRST_CHILD);
    }

    public int nextSibling(int index) {
        int parent = parent(index);
        return parent == NONE || link(index, NEXT) == firstChild(parent) ? NONE : link(index, NEXT);
    }

    /**
     * Says whether making {@code parent} the parent of {@code child} would close a cycle, which is so if it is in the
     * child's subtree. It walks up from the parent, but for no more steps than that subtree has entities. So the cost is
     * the smaller of depth and size, and building any tree of n links takes n log n.
     */
    boolean wouldCycle(int child, int parent) {
        int counted = child;
        for (int at = parent; at != NONE && counted != NONE; at = parent(at)) {
            if (at == child) {
                return true;
            }
            counted = nextInSubtree(counted, child);
        }
        return false;
    }

    /** Returns the entity that follows another in a depth-first walk of a subtree, or {@link #NONE} after the last. */
    private int nextInSubtree(int index, int root) {
        int next = firstChild(index);
        for (int at = index; next == NONE && at != root; at = parent(at)) {
            next = nextSibling(at);
        }
        return next;
    }

    /** Says whether some child cannot be reached from a root, which only links that were read from a file can cause. */
    public boolean hasCycle() {
        int reached = 0;
        for (int root = 0; root < capacity(); root++) {
            for (int at = root; parent(root) == NONE && (at = nextInSubtree(at, root)) != NONE; ) {
                reached++;
            }
        }
        return reached != attached;
    }

    /** Returns the number of entities that have a parent. */
    public int size() {
        return attached;
    }

    /** Returns a number above every index that has a link. */
    public int capacity() {
        return links.length() / LINKS;
    }

    public long bytes() {
        return links.bytes();
    }

    /** Frees the memory of entities that have no links. */
    void shrink() {
        links.shrink();
    }

    /** Appends a child that has no parent. */
    public void attach(int child, int parent) {

        int first = firstChild(parent);
        if (first == NONE) {
            setLink(parent, FIRST_CHILD, child);
            join(child, child);
        } else {
            join(link(first, PREVIOUS), child);
            join(child, first);
        }
        setLink(child, PARENT, parent);
        attached++;
    }

    /** Takes a child from its parent. Returns false if it had none. */
    boolean detach(int child) {
        int parent = parent(child);
        if (parent == NONE) {
            return false;
        }
        int next = link(child, NEXT);
        if (firstChild(parent) == child) {
            setLink(parent, FIRST_CHILD, next == child ? NONE : next);
        }
        join(link(child, PREVIOUS), next);
        setLink(child, PARENT, NONE);
        setLink(child, NEXT, NONE);
        setLink(child, PREVIOUS, NONE);
        attached--;
        return true;
    }

    /** Makes this hierarchy equal to another, for as long as there is time. Returns whether it has finished. */
    public boolean copyFrom(Hierarchy other, BooleanSupplier hasTime) {
        attached = other.attached;
        return links.copyFrom(other.links, hasTime);
    }

    /** Makes this hierarchy equal to another by taking its memory. The other must not be used again. */
    public void takeOver(Hierarchy other) {
        links = other.links;
        attached = other.attached;
    }

    private void join(int before, int after) {
        setLink(before, NEXT, after);
        setLink(after, PREVIOUS, before);
    }

    private int link(int index, int kind) {
        return links.get(index * LINKS + kind) - 1;
    }

    private void setLink(int index, int kind, int target) {
        links.set(index * LINKS + kind, target + 1);
    }
}
