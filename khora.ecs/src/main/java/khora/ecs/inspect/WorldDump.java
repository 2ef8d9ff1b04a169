package khora.ecs.inspect;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import khora.api.spi.StateDump;

/**
 * Implements a dump.
 *
 * @param tables by keys that sort in the order in which differences are told
 */
record WorldDump(SortedMap<String, Table> tables) implements StateDump {
    @Override
    public Stream<Difference> differences(StateDump second) {
        return compare((WorldDump) second, _ -> true);
    }

    @Override
    public Stream<Difference> differences(StateDump second, Set<String> components) {
        return compare((WorldDump) second, components::contains);
    }

    private Stream<Difference> compare(WorldDump second, Predicate<String> wanted) {
        return keysWith(second)
                .filter(wanted)
                .mapMulti((key, found) -> tableOrEmpty(key, second).compare(second.tableOrEmpty(key, this), found));
    }

    private Stream<String> keysWith(WorldDump other) {
        return Stream.concat(tables.keySet().stream(), other.tables.keySet().stream())
                .distinct()
                .sorted();
    }

    private Table tableOrEmpty(String key, WorldDump other) {
        Table table = tables.get(key);
        return table != null ? table : requireNonNull(other.tables.get(key)).empty();
    }

    @Override
    public Set<String> changedSince(StateDump earlier) {
        WorldDump other = (WorldDump) earlier;
        return keysWith(other)
                .filter(key -> !tableOrEmpty(key, other).isSameAs(other.tableOrEmpty(key, this)))
                .collect(toSet());
    }

    @Override
    public Map<String, Long> checksums() {
        Map<String, Long> checksums = new LinkedHashMap<>();
        tables.values().forEach(table -> table.addChecksums(checksums));
        return checksums;
    }
}
