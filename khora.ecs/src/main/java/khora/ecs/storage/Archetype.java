package khora.ecs.storage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entities that have one exact set of components, transient ones aside. */
public final class Archetype {
    static final int UNLISTED = -1;

    /** Sorted by name, so that nothing depends on the order in which the world met them. */
    private final Component[] components;

    final BitSet ids;
    final List<Match> matches = new ArrayList<>();

    /** By component id: the archetype with that component added, or removed if this one has it. */
    @Nullable
    Archetype[] neighbours = new Archetype[0];

    Page[] pages = {};
    int size;

    /** The page with the last row or, without rows, a page without any; null before the first. */
    @Nullable
    Page last;

    /** The position in the order in which archetypes received their first entity. */
    int rank = UNLISTED;

    /** Whether some query has cached ranges that a structural change would outdate. */
    private boolean cached;

    private int stableFrames;

    /** Until an epoch is read again, bumping its domains again would change nothing. */
    private long bumpedAt = -1;

    private final Domain.Readings readings;

    Archetype(Component[] components, BitSet ids, Domain.Readings readings) {
        this.readings = readings;
        this.components = components;
        this.ids = ids;
    }

    public Component[] components() {
        return components;
    }

    public boolean has(Component component) {
        return ids.get(component.id());
    }

    public int size() {
        return size;
    }

    /** Returns the number of pages that hold rows. */
    public int pageCount() {
        return (size + Page.MAX_ROWS - 1) >>> Page.ROW_BITS;
    }

    public Page page(int index) {
        return pages[index];
    }

    /** Counts rows that came or, if negative, went. */
    void grow(int rows) {
        size += rows;
        if (size > 0 && last != pages[(size - 1) >>> Page.ROW_BITS]) {
            last = pages[(size - 1) >>> Page.ROW_BITS];
        }
        changed();
    }

    /** Notes that rows came, went or changed their order. */
    void changed() {
        stableFrames = 0;
        if (bumpedAt != readings.count) {
            bumpedAt = readings.count;
            for (Component component : components) {
                component.domain().bump();
            }
        }
        moved();
    }

    /** Notes that the rows are elsewhere in memory, which means nothing to the simulation. */
    void moved() {
        if (cached) {
            cached = false;
            for (int i = 0; i < matches.size(); i++) {
                matches.get(i).outdate();
            }
        }
    }

    /** Asks to have the matches outdated by the next change. Queries may call this at the same time. */
    public void noteCached() {
        cached = true;
    }

    /** Counts one more frame, and returns how many have passed without a structural change. */
    public int age() {
        if (stableFrames < Integer.MAX_VALUE) {
            stableFrames++;
        }
        return stableFrames;
    }

    public int stableFrames() {
        return stableFrames;
    }

    @Override
    public String toString() {
        return Arrays.toString(components);
    }
}
