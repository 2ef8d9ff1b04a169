package khora.ecs.layout;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import khora.api.generated.Field;
import khora.api.generated.GeneratedNames;
import khora.api.generated.Schema;
import khora.ecs.storage.ArrayLayout;
import khora.ecs.storage.InlineArray;
import khora.ecs.storage.LayoutState;
import khora.ecs.usage.AccessCounters;
import khora.ecs.usage.LoopProfile;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fields that loops over a component touch, from each loop's bytecode and the rows that it visits. One
 * thread.
 */
final class HotFieldFinder {
    /** A field is hot if it is swept over at least this share of the rows that the busiest field is. */
    private static final double HOT_SHARE = 0.1;

    private static final class Scan {
        long rowsBefore;

        @Nullable
        Set<String> accessors;
    }

    private final Map<LoopProfile, Scan> scans = new WeakHashMap<>();

    /**
     * Returns a bit for each hot field, or 0 if they are not known. If no loop has run since the last call, the last
     * result stands.
     */
    long update(AccessCounters counters, LayoutState state, Schema schema, String column) {
        long marked = ArrayLayout.bitsOf(schema, Field::hot);
        if (marked != 0) {
            return marked;
        }
        List<Field> fields = InlineArray.declaredFields(schema);
        long[] rows = new long[fields.size()];
        for (LoopProfile loop : counters.loops()) {
            List<LoopProfile.Caller> callers = loop.callers;
            if (callers == null) {
                continue;
            }
            Scan scan = scans.computeIfAbsent(loop, _ -> new Scan());
            if (scan.accessors == null) {
                scan.accessors = AccessorScan.of(callers, column);
            }
            long visited = loop.rows - scan.rowsBefore;
            scan.rowsBefore += visited;
            for (int field = 0; field < rows.length; field++) {
                rows[field] += reaches(scan.accessors, schema, fields.get(field).name()) ? visited : 0;
            }
        }
        long busiest = Arrays.stream(rows).max().orElse(0);
        if (busiest > 0) {
            state.hotFields = ArrayLayout.bitsOf(schema, field -> rows[fields.indexOf(field)] >= HOT_SHARE * busiest);
        }
        return state.hotFields;
    }

    private static boolean reaches(Set<String> accessors, Schema schema, String path) {
        boolean isInlineArray = schema.indexOf(path) < 0;
        List<String> own = isInlineArray
                ? GeneratedNames.inlineAccessorsOf(path)
                : List.of(GeneratedNames.accessorOf(path), GeneratedNames.arrayAccessorOf(path));
        return Stream.concat(own.stream(), Stream.of("get", "set")).anyMatch(accessors::contains);
    }
}
