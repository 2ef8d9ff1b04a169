package khora.api.generated;

import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.IntStream;
import khora.api.layout.Layout;

/** What one or more worlds need of a component's accessors. Immutable. */
final class Claim {
    /** Each field's placement, in each layout that a column may have. */
    private final Map<Layout, int[]> placements = new EnumMap<>(Layout.class);

    private final int marking;

    Claim(Map<Layout, int[]> placements, int marking) {
        placements.forEach((layout, ofFields) -> this.placements.put(layout, ofFields.clone()));
        this.marking = marking;
    }

    /** Returns the claim that serves both. What they disagree on is {@link Fold#MIXED} in it, except that any column can be marked. */
    Claim with(Claim other) {
        Map<Layout, int[]> both = new EnumMap<>(placements);
        other.placements.forEach((layout, theirs) -> both.merge(layout, theirs, Claim::agreed));
        return new Claim(
                both,
                marking == Fold.MARKED || other.marking == Fold.MARKED ? Fold.MARKED : agreed(marking, other.marking));
    }

    private static int[] agreed(int[] ours, int[] theirs) {
        return IntStream.range(0, ours.length)
                .map(field -> agreed(ours[field], theirs[field]))
                .toArray();
    }

    private static int agreed(int ours, int theirs) {
        return ours == theirs ? ours : Fold.MIXED;
    }

    boolean isSameAs(Claim other) {
        return marking == other.marking
                && Arrays.stream(Layout.values())
                        .allMatch(layout -> Arrays.equals(placements.get(layout), other.placements.get(layout)));
    }

    int marking() {
        return marking;
    }

    /** Returns the state of a field's fold. If its columns cannot say which layout they have, it leaves them no choice. */
    MethodHandle stateOf(int field, boolean columnsSayLayout) {
        if (!columnsSayLayout) {
            int only = placements.values().stream()
                    .mapToInt(ofFields -> ofFields[field])
                    .reduce(Claim::agreed)
                    .orElseThrow();
            return Indexers.of(only, 0, 0);
        }
        return Indexers.of(
                placement(Layout.FIELDS, field), placement(Layout.ROWS, field), placement(Layout.SPLIT, field));
    }

    private int placement(Layout layout, int field) {
        int[] ofFields = placements.get(layout);
        return ofFields == null ? 0 : ofFields[field];
    }
}
