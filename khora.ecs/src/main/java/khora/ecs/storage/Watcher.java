package khora.ecs.storage;

/** One query's interest in changes to one component. Each page keeps a set of rows that it has yet to see. */
public final class Watcher {
    private final Component component;
    private final String name;
    private final boolean seesWrites;

    /** The position of this watcher's set in each page's {@link Marks}. */
    int slot;

    Watcher(Component component, String name, boolean seesWrites) {
        this.component = component;
        this.name = name;
        this.seesWrites = seesWrites;
    }

    public Component component() {
        return component;
    }

    /** Returns the name that finds this watcher again in a snapshot or a save. */
    public String name() {
        return name;
    }

    /** Says whether writes count, or only additions. */
    boolean seesWrites() {
        return seesWrites;
    }

    /** Returns the rows yet to be seen, as of the last {@link Component#harvest}. */
    public RowSet pending(Cells cells) {
        return cells.marks().pending[slot];
    }

    /** Counts everything harvested so far as seen. */
    public void clear() {
        for (int i = 0; i < component.pages().size(); i++) {
            pending(component.on(component.pages().get(i))).clear();
        }
    }
}
