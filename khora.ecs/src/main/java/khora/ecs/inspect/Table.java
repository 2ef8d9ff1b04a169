package khora.ecs.inspect;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import khora.api.ecs.Entity;
import khora.api.generated.Field;
import khora.api.spi.StateDump;
import khora.api.spi.StateDump.Difference;
import org.jspecify.annotations.Nullable;

/**
 * All values of one component in a dump. The world's own facts, and which entities there are, are tables too.
 *
 * @param name what people call it
 */
record Table(String name, List<Field> fields, List<Slice> slices) {
    private static final String PRESENT = "present";

    private record Row(Slice slice, int position) {
        static final Comparator<Row> BY_KEY = Comparator.<Row>comparingLong(row -> indexFirst(row.entity()))
                .thenComparingLong(row -> indexFirst(row.target()));

        private static long indexFirst(long entity) {
            return Long.rotateLeft(entity, Integer.SIZE);
        }

        long entity() {
            return slice.entities[position];
        }

        long target() {
            return slice.target(position);
        }
    }

    Table empty() {
        return new Table(name, fields, List.of());
    }

    /** Says whether it has the same values in the same places. */
    boolean isSameAs(Table other) {
        return isAlignedWith(other, Slice::isSameAs);
    }

    private boolean isAlignedWith(Table other, BiPredicate<Slice, Slice> test) {
        return fields.equals(other.fields)
                && slices.size() == other.slices.size()
                && IntStream.range(0, slices.size()).allMatch(i -> test.test(slices.get(i), other.slices.get(i)));
    }

    /** Hands over the differences from another table, in the order of the entities. */
    void compare(Table second, Consumer<Difference> found) {
        if (isSameAs(second)) {
            return;
        }
        boolean sameFields = fields.equals(second.fields);
        List<String> names = Stream.concat(fields.stream(), second.fields.stream())
                .map(Field::name)
                .distinct()
                .toList();
        List<Row> mine = sortedRows();
        List<Row> theirs = second.sortedRows();
        for (int i = 0, j = 0; i < mine.size() || j < theirs.size(); ) {
            int order = i == mine.size() ? 1 : j == theirs.size() ? -1 : Row.BY_KEY.compare(mine.get(i), theirs.get(j));
            Row row = order <= 0 ? mine.get(i++) : null;
            Row other = order >= 0 ? theirs.get(j++) : null;
            if (row == null
                    || other == null
                    || !sameFields
                    || !row.slice.hasSameRow(row.position, other.slice, other.position)) {
                compare(row, second, other, names, found);
            }
        }
    }

    private List<Row> sortedRows() {
        return slices.stream()
                .flatMap(slice ->
                        IntStream.range(0, slice.entities.length).mapToObj(position -> new Row(slice, position)))
                .sorted(Row.BY_KEY)
                .toList();
    }

    private void compare(
            @Nullable Row row, Table second, @Nullable Row other, List<String> names, Consumer<Difference> found) {
        Row key = requireNonNull(row != null ? row : other);
        String subject = key.target() == Entity.NO_ID ? name : name + "(to " + new Entity(key.target()) + ")";
        if (names.isEmpty()) {
            found.accept(new Difference(
                    key.entity(),
                    subject,
                    row == null ? StateDump.ABSENT : PRESENT,
                    other == null ? StateDump.ABSENT : PRESENT));
        }
        for (String field : names) {
            String first = text(row, field);
            String then = second.text(other, field);
            if (!first.equals(then)) {
                found.accept(new Difference(key.entity(), label(subject, field), first, then));
            }
        }
    }

    private static String label(String subject, String field) {
        return field.isEmpty() ? subject : subject + "." + field;
    }

    private String text(@Nullable Row row, String field) {
        for (int position = 0; row != null && position < fields.size(); position++) {
            if (fields.get(position).name().equals(field)) {
                return row.slice.text(position, row.position);
            }
        }
        return StateDump.ABSENT;
    }

    void addChecksums(Map<String, Long> checksums) {
        for (Slice slice : slices) {
            for (int field = 0; field < Math.max(1, fields.size()); field++) {
                checksums.merge(
                        label(name, fields.isEmpty() ? "" : fields.get(field).name()),
                        slice.checksum(field),
                        Long::sum);
            }
        }
    }
}
