package khora.ecs.command;

import java.util.Arrays;
import khora.api.ecs.Entity;
import khora.api.spi.SystemHost;
import khora.ecs.storage.EntityIndex;
import khora.ecs.storage.ProvisionalIds;
import org.jspecify.annotations.Nullable;

/**
 * The commands of one fence, sorted by system, block and sequence, and the real ids behind their provisional ones.
 * Commands are not copied: a <em>segment</em> is the stretch of a buffer that one block recorded.
 */
final class CommandBatch {
    private static final int FIRST_CAPACITY = 16;

    CommandBuffer[] buffers = new CommandBuffer[FIRST_CAPACITY];
    int[] starts = new int[FIRST_CAPACITY];
    int[] ends = new int[FIRST_CAPACITY];
    int segments;

    /** Where each segment's spawns begin in {@link #realIds}; one more entry closes the last. */
    private int[] firstSpawns = new int[FIRST_CAPACITY + 1];

    private long[] realIds = new long[FIRST_CAPACITY];

    /** By owner: its first segment and the one after its last. Equal if it has none. */
    private final int[] ownerStarts = new int[SystemHost.MAX_SYSTEMS + 1];

    private final int[] ownerEnds = new int[SystemHost.MAX_SYSTEMS + 1];

    /** Adds one system's commands from its workers' buffers, merged into block order. */
    void take(CommandBuffer[] workers) {
        for (CommandBuffer buffer : workers) {
            buffer.seal();
        }
        int first = segments;
        for (CommandBuffer next; (next = withLowestUnit(workers)) != null; ) {
            int start = next.taken;
            while (!next.isEmpty() && next.units[next.taken] == next.units[start]) {
                next.taken++;
            }
            addSegment(next, start, next.taken);
        }
        if (segments > first) {
            ownerStarts[workers[0].owner()] = first;
            ownerEnds[workers[0].owner()] = segments;
        }
    }

    private static @Nullable CommandBuffer withLowestUnit(CommandBuffer[] workers) {
        CommandBuffer lowest = null;
        for (CommandBuffer buffer : workers) {
            if (!buffer.isEmpty() && (lowest == null || buffer.units[buffer.taken] < lowest.units[lowest.taken])) {
                lowest = buffer;
            }
        }
        return lowest;
    }

    private void addSegment(CommandBuffer buffer, int start, int end) {
        if (segments == buffers.length) {
            buffers = Arrays.copyOf(buffers, segments * 2);
            starts = Arrays.copyOf(starts, segments * 2);
            ends = Arrays.copyOf(ends, segments * 2);
            firstSpawns = Arrays.copyOf(firstSpawns, segments * 2 + 1);
        }
        buffers[segments] = buffer;
        starts[segments] = start;
        ends[segments] = end;
        segments++;
    }

    void makeRoomForSpawns(int count) {
        if (count > realIds.length) {
            realIds = Arrays.copyOf(realIds, count);
        }
    }

    /** Reserves a real id for each spawn, in order. Returns how many found no room in the world. */
    int reserveIds(EntityIndex entityIndex) {
        int refused = 0;
        int count = 0;
        for (int segment = 0; segment < segments; segment++) {
            firstSpawns[segment] = count;
            CommandBuffer buffer = buffers[segment];
            for (int command = starts[segment]; command < ends[segment]; command++) {
                if (buffer.kinds[command] == CommandKind.SPAWN) {
                    // A spawn that was rolled back leaves a gap in the sequence.
                    int position = firstSpawns[segment] + ProvisionalIds.sequence(buffer.entities[command]);
                    if (position >= realIds.length) {
                        realIds = Arrays.copyOf(realIds, position * 2);
                    }
                    Arrays.fill(realIds, count, position, Entity.NO_ID);
                    boolean fits = entityIndex.hasRoomFor(1);
                    realIds[position] = fits ? entityIndex.reserve() : Entity.NO_ID;
                    refused += fits ? 0 : 1;
                    count = position + 1;
                }
            }
        }
        firstSpawns[segments] = count;
        return refused;
    }

    /** Returns the real id of an entity, or {@link Entity#NO_ID} for a spawn that was dropped. */
    long resolve(long entity) {
        if (!Entity.isProvisional(entity)) {
            return entity;
        }
        int unit = ProvisionalIds.unit(entity);
        int low = ownerStarts[ProvisionalIds.owner(entity)];
        int high = ownerEnds[ProvisionalIds.owner(entity)];
        while (low < high) {
            int middle = (low + high) >>> 1;
            int found = buffers[middle].units[starts[middle]];
            if (found == unit) {
                int position = firstSpawns[middle] + ProvisionalIds.sequence(entity);
                return position < firstSpawns[middle + 1] ? realIds[position] : Entity.NO_ID;
            } else if (found < unit) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return Entity.NO_ID;
    }

    void clear() {
        for (int segment = 0; segment < segments; segment++) {
            ownerEnds[buffers[segment].owner()] = 0;
            // A hook may have added to the world's buffer meanwhile; that waits for the next round.
            if (buffers[segment].isEmpty()) {
                buffers[segment].clear();
            }
        }
        // A buffer whose system has been removed would keep that system's classes loaded.
        Arrays.fill(buffers, 0, segments, null);
        segments = 0;
    }
}
