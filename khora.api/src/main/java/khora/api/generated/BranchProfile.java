package khora.api.generated;

import java.util.List;
import khora.api.layout.Layout;

/**
 * Takes the branches of {@link Fold} that depend on the column, in every direction. C2 leaves out a branch that its
 * profile has never seen taken, and discards the loop when that happens after all. The profile belongs to the fold's
 * methods and not to their callers, so what is taken here is compiled into every game's loops.
 */
final class BranchProfile {
    /** More than the interpreter needs to begin a profile. */
    private static final int ROUNDS = 200;

    private static final Fold PLACEMENT =
            Fold.of(Indexers.of(Fold.OWN_ARRAY, Fold.placement(3, 0), Fold.placement(2, 0)));
    private static final Fold MARKING = Fold.of(Fold.markingState(Fold.MIXED));
    private static final List<ColumnGuard> COLUMNS = List.of(
            new ColumnGuard(new ScratchRow(Layout.FIELDS, false)),
            new ColumnGuard(new ScratchRow(Layout.ROWS, true)),
            new ColumnGuard(new ScratchRow(Layout.SPLIT, false)));

    private BranchProfile() {}

    static void takeEveryBranch() {
        for (int i = 0; i < ROUNDS * COLUMNS.size(); i++) {
            ColumnGuard column = COLUMNS.get(i % COLUMNS.size());
            column.write(MARKING, 0);
            var _ = PLACEMENT.index(0, Fold.OWN_ARRAY, column);
            var _ = PLACEMENT.get(column.floats, 0, Fold.OWN_ARRAY, column);
            var _ = PLACEMENT.get(column.doubles, 0, Fold.OWN_ARRAY, column);
            var _ = PLACEMENT.get(column.ints, 0, Fold.OWN_ARRAY, column);
            var _ = PLACEMENT.get(column.longs, 0, Fold.OWN_ARRAY, column);
        }
    }
}
