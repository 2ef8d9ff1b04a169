package khora.scheduler.declaration;

import khora.api.schedule.SystemBuilder.BlockTask;
import khora.api.schedule.SystemBuilder.WorldTask;
import khora.api.spi.SystemPort;

/** What a system does when it runs. */
public sealed interface Task {
    /** Works through a port; a system without rows of its own has one empty block. */
    record Blocks(SystemPort.Mode mode, BlockTask body) implements Task {}

    /** Has the world itself. */
    record Exclusive(WorldTask body) implements Task {}
}
