package khora.plugins.linux;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import khora.api.control.Metric;
import khora.api.control.Readings;

/**
 * Reads the limits of this process's cgroups, version 1 or 2. The tightest limit among a group and its ancestors
 * applies.
 */
final class ControlGroups {
    /** Version 1 spells "no limit" as the largest long, rounded down to a page. */
    private static final double UNLIMITED_BYTES = 0x1p62;

    private record Memory(double limit, Optional<Double> used) {}

    private ControlGroups() {}

    static void report(KernelFolder root, Readings readings) {
        groups(root, "memory").stream()
                .flatMap(group -> memory(group).stream())
                .min(Comparator.comparingDouble(Memory::limit))
                .ifPresent(memory -> {
                    readings.put(Metric.MEMORY_LIMIT_BYTES, memory.limit());
                    memory.used().ifPresent(used -> {
                        readings.put(Metric.MEMORY_USED_BYTES, used);
                        readings.put(Metric.MEMORY_PRESSURE, Math.min(1, used / memory.limit()));
                    });
                });
        groups(root, "cpu").stream()
                .flatMap(group -> cores(group).stream())
                .min(Double::compare)
                .ifPresent(cores -> readings.put(Metric.CPU_LIMIT, cores));
    }

    /** Returns the total time for which the group with the tightest CPU quota has been throttled. */
    static Optional<Double> throttledSeconds(KernelFolder root) {
        return groups(root, "cpu").stream()
                .filter(group -> cores(group).isPresent())
                .min(Comparator.comparingDouble(group -> cores(group).orElse(Double.POSITIVE_INFINITY)))
                .flatMap(group -> group.number("cpu.stat", "throttled_usec")
                        .map(micros -> micros / 1e6)
                        .or(() -> group.number("cpu.stat", "throttled_time").map(nanos -> nanos / 1e9)));
    }

    /** Returns the process's group and its ancestors. In a container, only the one at the mount point may exist. */
    private static List<KernelFolder> groups(KernelFolder root, String controller) {
        List<KernelFolder> groups = new ArrayList<>();
        for (String line : root.text("proc/self/cgroup").lines().toList()) {
            String[] parts = line.strip().split(":", 3);
            if (parts.length == 3 && parts[1].isEmpty()) {
                addAncestry(root.folder("sys/fs/cgroup"), parts[2], groups);
            } else if (parts.length == 3 && List.of(parts[1].split(",", -1)).contains(controller)) {
                addAncestry(root.folder("sys/fs/cgroup/" + controller), parts[2], groups);
                addAncestry(root.folder("sys/fs/cgroup/" + parts[1]), parts[2], groups);
            }
        }
        return groups;
    }

    private static void addAncestry(KernelFolder mount, String group, List<KernelFolder> groups) {
        Path top = mount.path().normalize();
        Path at = top.resolve(group.replaceFirst("^/+", "")).normalize();
        for (; at != null && at.startsWith(top) && !at.equals(top); at = at.getParent()) {
            groups.add(new KernelFolder(at));
        }
        groups.add(mount);
    }

    private static Optional<Memory> memory(KernelFolder group) {
        return memory(group, "memory.max", "memory.current", () -> pageCache(group, "", "file"))
                .or(() -> memory(
                        group,
                        "memory.limit_in_bytes",
                        "memory.usage_in_bytes",
                        () -> pageCache(group, "total_", "cache")));
    }

    private static Optional<Memory> memory(KernelFolder group, String limit, String usage, DoubleSupplier cache) {
        return group.number(limit)
                .filter(bytes -> bytes > 0 && bytes < UNLIMITED_BYTES)
                .map(bytes ->
                        new Memory(bytes, group.number(usage).map(used -> Math.max(0, used - cache.getAsDouble()))));
    }

    /**
     * Returns the page cache that the kernel drops before it refuses memory. That is both file lists, since "active"
     * only says that a page was read twice. Without the lists it is the whole cache less shared memory, which stays.
     *
     * @param prefix what version 1 puts before the figures that include a group's children
     */
    private static double pageCache(KernelFolder group, String prefix, String wholeCache) {
        Function<String, Optional<Double>> stat =
                key -> group.number("memory.stat", prefix + key).or(() -> group.number("memory.stat", key));
        return Stream.of("active_file", "inactive_file")
                .flatMap(list -> stat.apply(list).stream())
                .reduce(Double::sum)
                .or(() -> stat.apply(wholeCache)
                        .map(all -> all - stat.apply("shmem").orElse(0.0)))
                .filter(bytes -> bytes > 0)
                .orElse(0.0);
    }

    private static Optional<Double> cores(KernelFolder group) {
        String[] max = group.text("cpu.max").split("\\s+", -1);
        Optional<Double> quota = max.length == 2 ? KernelFolder.parse(max[0]) : group.number("cpu.cfs_quota_us");
        Optional<Double> period = max.length == 2 ? KernelFolder.parse(max[1]) : group.number("cpu.cfs_period_us");
        return quota.filter(micros -> micros > 0)
                .flatMap(micros -> period.filter(length -> length > 0).map(length -> micros / length));
    }
}
