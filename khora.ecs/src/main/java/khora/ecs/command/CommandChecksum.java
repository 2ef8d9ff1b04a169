package khora.ecs.command;

import java.util.Arrays;
import khora.ecs.event.EventLogs;
import khora.ecs.storage.Checksums;
import khora.ecs.storage.Component;
import org.jspecify.annotations.Nullable;

/** Sums up the commands that wait for a fence, so that the sync test can tell whether two runs of a system gave the same. */
public final class CommandChecksum {
    private CommandChecksum() {}

    /** Each command counts with its place in its block, so it does not matter which buffer holds a block. */
    public static long of(CommandBuffer buffer, EventLogs events) {
        buffer.storeScratchRows();
        long sum = 0;
        int unit = -1;
        int place = 0;
        for (int command = buffer.taken; command < buffer.size; command++) {
            if (buffer.units[command] != unit) {
                unit = buffer.units[command];
                place = 0;
            }
            if (reachesSimulation(buffer, command, events)) {
                sum += of(buffer, command, (long) unit << Integer.SIZE | ++place);
            }
        }
        return sum;
    }

    private static long of(CommandBuffer buffer, int command, long position) {
        long checksum = Checksums.mix(position, buffer.kinds[command].name().hashCode());
        checksum = Checksums.mix(checksum, Checksums.ofEntity(buffer.entities[command]));
        checksum = Checksums.mix(checksum, Checksums.ofEntity(buffer.arguments[command]));
        return Checksums.mix(checksum, ofValues(buffer.operands[command], buffer.rows[command]));
    }

    private static long ofValues(@Nullable Object operand, int row) {
        return switch (operand) {
            case StagedValues staged -> Checksums.of(staged.values, row);
            case StagedSpawns spawned ->
                Arrays.stream(spawned.columns)
                        .mapToLong(column -> Checksums.of(column, row))
                        .sum();
            case Component component -> component.schema().name().hashCode();
            case null, default -> 0;
        };
    }

    private static boolean reachesSimulation(CommandBuffer buffer, int command, EventLogs events) {
        return switch (buffer.operands[command]) {
            case StagedValues event
            when buffer.kinds[command] == CommandKind.SEND -> events.reachSimulation(event.values.component());
            case StagedValues staged -> !staged.values.component().isTransient();
            case Component component -> !component.isTransient();
            case null, default -> true;
        };
    }
}
