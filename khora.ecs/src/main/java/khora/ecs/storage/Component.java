package khora.ecs.storage;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import khora.api.ecs.Entity;
import khora.api.ecs.Storage;
import khora.api.generated.Binding;
import khora.api.generated.Field;
import khora.api.generated.FieldKind;
import khora.api.generated.Fold;
import khora.api.generated.Schema;
import khora.api.layout.Layout;
import org.jspecify.annotations.Nullable;

/**
 * One component type within one world: its shape, and every place where its values lie. Without a binding it is
 * <em>dormant</em>: its data is moved, hashed and saved, but no record class can reach it.
 */
public final class Component extends PageTable {
    private static final Watcher[] UNWATCHED = {};

    private final int id;
    private final boolean isTransient;
    private final Provisionals provisionals;

    /** Cells that belong to no page, and must follow changes of shape all the same. */
    private final List<Cells> loose = new ArrayList<>();

    private final Traffic traffic = new Traffic();
    private Shape shape;
    private boolean mixed;
    private Domain domain;
    private @Nullable Binding<?, ?> binding;
    private Watcher[] watchers = UNWATCHED;
    private int pins;
    private @Nullable Cells singleton;
    private @Nullable Cells trial;
    private boolean holdsProvisionals;
    private boolean resetsObjects;

    Component(int id, Shape shape, Domain domain, Provisionals provisionals) {
        this.id = id;
        this.shape = shape;
        this.domain = domain;
        this.provisionals = provisionals;
        this.isTransient = shape.schema().storage() == Storage.TRANSIENT;
    }

    /** Returns an index that is dense within the world. No result depends on it. */
    public int id() {
        return id;
    }

    public Shape shape() {
        return shape;
    }

    public Schema schema() {
        return shape.schema();
    }

    public Traffic traffic() {
        return traffic;
    }

    public Domain domain() {
        return domain;
    }

    @Override
    public boolean isTransient() {
        return isTransient;
    }

    public boolean isVersioned() {
        return schema().storage() == Storage.VERSIONED;
    }

    public boolean isBoundTo(Class<?> type) {
        return binding != null && binding.recordClass() == type;
    }

    public boolean isDormant() {
        return binding == null;
    }

    public Binding<?, ?> binding() {
        if (binding == null) {
            throw new IllegalStateException(this + " has no record class in this world");
        }
        return binding;
    }

    /** Returns cells that belong to no page, to be given back with {@link #release}. Thread-safe. */
    public synchronized Cells allocate(int capacity) {
        Cells cells = new Cells(this, capacity);
        loose.add(cells);
        return cells;
    }

    public synchronized void release(Cells cells) {
        loose.remove(cells);
    }

    public @Nullable Cells singleton() {
        return singleton;
    }

    public Cells createSingleton() {
        if (singleton == null) {
            singleton = allocate(1);
        }
        return singleton;
    }

    public boolean removeSingleton() {
        if (singleton == null) {
            return false;
        }
        release(singleton);
        singleton = null;
        domain.bump();
        return true;
    }

    /** Throws what storing the value would, so that a structural change can fail before it begins. */
    public void check(Record value) {
        if (binding().refusesSomeValues()) {
            if (trial == null) {
                trial = allocate(1);
            }
            trial.store(0, value);
            trial.dropReferences(0, 1);
        }
    }

    /** Throws if a value, which is to be kept past the next fence, holds a provisional id. */
    public void requireRealIds(Record value) {
        check(value);
        List<Field> fields = schema().fields();
        for (int field = 0; trial != null && field < fields.size(); field++) {
            if (fields.get(field).kind() == FieldKind.ENTITY && Entity.isProvisional(trial.entity(field, 0))) {
                throw new IllegalArgumentException(
                        this + "." + fields.get(field).name()
                                + " holds a provisional id, which a template would keep past its fence. Make the template after the fence, or add the component with a command.");
            }
        }
    }

    void storingProvisional(long entity) {
        provisionals.requireCurrent(entity);
        holdsProvisionals = true;
    }

    /** Says whether a provisional id has been stored since this was last asked. */
    public boolean takeHoldsProvisionals() {
        boolean held = holdsProvisionals;
        holdsProvisionals = false;
        return held;
    }

    /** Visits all cells of this component, those of a shared page once per slice. */
    void forEachCells(Consumer<Cells> action) {
        pages.forEach(page -> action.accept(on(page)));
        loose.forEach(action);
    }

    /** Returns the cells that belong to no page. Do not change the list. */
    public List<Cells> looseCells() {
        return loose;
    }

    // Layout

    public boolean isPinned() {
        return pins > 0 || schema().layout() != Layout.AUTO;
    }

    /** Holds the component in the fields layout until {@link #unpin}. */
    public void pin() {
        relayout(Layout.FIELDS);
        pins++;
    }

    public void unpin() {
        pins--;
    }

    /** Moves all values to a layout. Returns false if they were in it already. */
    public boolean relayout(Layout layout) {
        boolean moves = layout != shape.layout();
        if (moves || mixed) {
            new Relayout(this, moves ? new Shape(schema(), layout, traffic.hotFields) : shape).finish();
        }
        return moves;
    }

    boolean isMixed() {
        return mixed;
    }

    /** Sets the shape of new cells, and says whether some of the old ones are still in another. */
    void aimAt(Shape target, boolean someRemain) {
        shape = target;
        mixed = someRemain;
        claimFolds();
        refreshShortcuts();
    }

    void bind(@Nullable Binding<?, ?> newBinding, Shape newShape, Domain newDomain, Conversion conversion) {
        binding = newBinding;
        domain = newDomain.adopt();
        reshape(newShape, conversion);
    }

    /** Makes the component dormant, and lets go of every instance of its column. */
    void unbind() {
        releaseFolds();
        binding = null;
        forEachCells(Cells::forgetColumns);
        refreshShortcuts();
    }

    /** Says whether an object without a codec is saved as null, where otherwise it fails the save. */
    public boolean resetsObjects() {
        return resetsObjects;
    }

    void resetObjectsWithoutCodec() {
        resetsObjects = true;
    }

    /** Says whether an entity or the singleton has a value. */
    boolean isInUse() {
        return singleton != null || pages.stream().anyMatch(page -> page.count() > 0);
    }

    void checkRowsInUse(Migration migration) throws IOException {
        for (Page page : pages) {
            migration.check(on(page), page.start(), page.end());
        }
        if (singleton != null) {
            migration.check(singleton, 0, 1);
        }
    }

    /** Gives a dormant component another schema, discarding its values. */
    void redefine(Shape newShape, Domain newDomain) {
        domain = newDomain.adopt();
        reshape(newShape, (_, _) -> {});
    }

    private void reshape(Shape newShape, Conversion conversion) {
        aimAt(newShape, false);
        forEachCells(cells -> {
            if (cells.shape() != newShape) {
                Values converted = new Values(newShape, cells.capacity());
                conversion.convert(cells, converted);
                cells.become(converted);
            }
        });
        refreshShortcuts();
    }

    private void claimFolds() {
        if (binding != null) {
            int[] placements = shape.placements();
            if (mixed) {
                Arrays.fill(placements, Fold.MIXED);
            }
            binding.folds().claim(this, placements, Arrays.stream(watchers).anyMatch(Watcher::seesWrites));
        }
    }

    void releaseFolds() {
        if (binding != null) {
            binding.folds().release(this);
        }
    }

    // Change tracking

    public boolean isWatched() {
        return watchers.length > 0;
    }

    /** Returns the watchers by slot. The array is replaced, never changed. */
    public Watcher[] watchers() {
        return watchers;
    }

    /** Adds a watcher, to which every existing row is new. Its name gets a suffix if it is taken. */
    public Watcher watch(String name, boolean seesWrites) {
        harvest(false);
        String unique = name;
        for (int n = 2; watcher(unique) != null; n++) {
            unique = name + " #" + n;
        }
        Watcher watcher = new Watcher(this, unique, seesWrites);
        watcher.slot = watchers.length;
        watchers = Arrays.copyOf(watchers, watchers.length + 1);
        watchers[watcher.slot] = watcher;
        claimFolds();
        forEachCells(cells -> cells.rewatch(-1));
        refreshShortcuts();
        return watcher;
    }

    public @Nullable Watcher watcher(String name) {
        for (Watcher watcher : watchers) {
            if (watcher.name().equals(name)) {
                return watcher;
            }
        }
        return null;
    }

    public void unwatch(Watcher watcher) {
        Watcher last = watchers[watchers.length - 1];
        watchers = Arrays.copyOf(watchers, watchers.length - 1);
        if (last != watcher) {
            last.slot = watcher.slot;
            watchers[last.slot] = last;
        }
        claimFolds();
        forEachCells(cells -> cells.rewatch(watcher.slot));
        refreshShortcuts();
    }

    /**
     * Hands the writes so far to every watcher. Readers of the component may call this at the same time.
     *
     * @param midWrite whether the caller may still hold a writable column, whose later writes must not be overlooked
     */
    public synchronized void harvest(boolean midWrite) {
        if (!isWatched()) {
            return;
        }
        for (int i = 0; i < pages.size(); i++) {
            Marks marks = on(pages.get(i)).marks();
            if (marks.touched) {
                marks.harvest(watchers);
                marks.touched = marks.interrupted = midWrite;
            }
        }
    }

    @Override
    public String toString() {
        return schema().shortName();
    }

    /** Fills new values from old ones of the same capacity. */
    @FunctionalInterface
    interface Conversion {
        void convert(Values from, Values to);
    }
}
