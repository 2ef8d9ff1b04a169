package khora.api.generated;

import java.util.Arrays;
import java.util.Map;
import java.util.WeakHashMap;
import khora.api.layout.Layout;

/**
 * The {@link Fold}s of one component. Each world that uses the component claims the layouts that its accessors must
 * serve, and the folds serve all claims. The claim of a world that is dropped without being closed lapses when the world
 * is collected. Thread-safe.
 */
public final class Folds {
    private final boolean columnsSayLayout;
    private final Fold[] placements;
    private final Fold marking = Fold.of(Fold.markingState(Fold.UNMARKED));
    private final Map<Object, Claim> claims = new WeakHashMap<>();

    /** What the folds serve now. */
    private Claim served;

    /** Whether every claim is that very one. Releasing a claim then changes no fold. */
    private boolean unanimous = true;

    Folds(int fields, boolean columnsSayLayout) {
        this.columnsSayLayout = columnsSayLayout;
        int[] own = new int[fields];
        Arrays.fill(own, Fold.OWN_ARRAY);
        served = new Claim(Map.of(Layout.FIELDS, own), Fold.UNMARKED);
        placements = new Fold[fields];
        Arrays.setAll(placements, _ -> Fold.of(Indexers.of(Fold.OWN_ARRAY, 0, 0)));
    }

    /** Returns the fold for a field's placement. */
    public Fold placement(int field) {
        return placements[field];
    }

    /** Returns the fold for change marks. */
    public Fold marking() {
        return marking;
    }

    /** For the engine only. Makes a claim that holds whatever layout a column says that it has. */
    public synchronized void claim(Object owner, int[] placements, boolean marked) {
        claim(
                owner,
                Map.of(Layout.FIELDS, placements, Layout.ROWS, placements, Layout.SPLIT, placements),
                marked ? Fold.MARKED : Fold.UNMARKED);
    }

    /**
     * For the engine only: a claim that does not match a world's memory makes accessors read the wrong values. Declares
     * where the fields of an owner's columns lie in each layout that they may have, and whether their writes are marked.
     * It replaces the owner's earlier claim.
     *
     * @param marking {@link Fold#UNMARKED}, {@link Fold#MARKED}, or {@link Fold#MIXED} if each column is to say
     */
    public synchronized void claim(Object owner, Map<Layout, int[]> placements, int marking) {
        claim(owner, new Claim(placements, marking));
    }

    /** For the engine only. Does the same for an owner that may soon need more: folds that serve the claim already stay as they are. */
    public synchronized void claimAtLeast(Object owner, Map<Layout, int[]> placements, int marking) {
        Claim claim = new Claim(placements, marking);
        claim(owner, served.with(claim).isSameAs(served) ? served : claim);
    }

    private void claim(Object owner, Claim claim) {
        claims.put(owner, claim);
        if (!unanimous || !claim.isSameAs(served)) {
            recount();
        }
    }

    /** For the engine only. Shows the JIT every layout and both kinds of marking, so that it compiles all that is claimed. */
    public static void profileEveryBranch() {
        BranchProfile.takeEveryBranch();
    }

    /** For the engine only. Withdraws an owner's claim. */
    public synchronized void release(Object owner) {
        claims.remove(owner);
        if (!unanimous) {
            recount();
        }
    }

    /** For the engine only. Returns how many worlds use the component. */
    public synchronized int claimCount() {
        return claims.size();
    }

    private void recount() {
        served = claims.values().stream().reduce(Claim::with).orElse(served);
        unanimous = claims.values().stream().allMatch(served::isSameAs);
        marking.set(Fold.markingState(served.marking()));
        for (int field = 0; field < placements.length; field++) {
            placements[field].set(served.stateOf(field, columnsSayLayout));
        }
    }
}
