package khora.ecs;

import java.util.Map;
import java.util.TreeMap;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Entity;
import khora.api.ecs.Query;
import khora.api.ecs.Storage;
import khora.api.ecs.World;
import khora.api.layout.Placement;
import khora.ecs.TestComponents.Temper;

/** The sparse components that tests share, and other declarations of the same names. */
final class SparseComponents {
    private SparseComponents() {}

    @ComponentData(name = "poison", domain = "status", placement = Placement.SPARSE)
    record Poison(int dose, int turns, Entity by, String note) {}

    @ComponentData(name = "poison", domain = "status")
    record TablePoison(int dose, int turns, Entity by, String note) {}

    @ComponentData(name = "poison", storage = Storage.TRANSIENT)
    record TransientPoison(int dose) {}

    @ComponentData(name = "stunned", placement = Placement.SPARSE)
    record Stunned() {}

    @ComponentData(name = "stunned")
    record TableStunned() {}

    @ComponentData(name = "rage", placement = Placement.SPARSE)
    record Rage(Temper temper) {}

    static Poison poison(int dose) {
        return new Poison(dose, -dose, Entity.NONE, "dose " + dose);
    }

    static TablePoison tablePoison(int dose) {
        return new TablePoison(dose, -dose, Entity.NONE, "dose " + dose);
    }

    /** Returns each holder's value as text, without the record's name. */
    static Map<Long, String> valuesOf(World world, Class<? extends Record> type) {
        Map<Long, String> values = new TreeMap<>();
        try (Query query = world.query().with(type).includeDisabled().build()) {
            for (long entity : TestComponents.visit(query)) {
                values.put(entity, world.get(entity, type).toString().replaceFirst("^\\w+", ""));
            }
        }
        return values;
    }
}
