package khora.ecs.query;

import java.util.List;
import java.util.function.Consumer;
import khora.api.ecs.Block;
import khora.api.spi.Term;
import khora.ecs.access.Core;
import khora.ecs.access.Visitor;
import khora.ecs.entity.Prefab;

/** Spawns a batch and shows its rows to an initialiser, as blocks in which every component is writable. */
public final class BatchSpawn {
    private BatchSpawn() {}

    /** If the initialiser throws, the entities stay, with whatever values they had by then. */
    public static void run(Visitor world, Prefab prefab, int count, Consumer<Block> init) {
        Core core = world.core();
        List<Class<?>> types =
                prefab.components().stream().<Class<?>>map(Record::getClass).toList();
        Plan plan = new Plan(core.store(), "batch", "spawn", List.of(new Term(Term.Kind.WRITES, types)));
        Ranges ranges = new Ranges();
        core.spawner().spawn(prefab, count, ranges::add);
        RowBlock block = new RowBlock(world, plan, null);
        core.gate().enterLoop();
        try {
            for (int range = 0; range < ranges.count(); range++) {
                block.pointAt(ranges, range);
                init.accept(block);
            }
        } finally {
            block.clear();
            core.gate().leaveLoop();
            core.spawner().announce(prefab.archetype(), count);
            core.fence().flush();
        }
    }
}
