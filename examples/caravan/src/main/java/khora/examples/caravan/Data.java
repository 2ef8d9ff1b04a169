package khora.examples.caravan;

import khora.api.ecs.Capacity;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Copied;
import khora.api.ecs.Relation;
import khora.api.layout.Placement;

/** The components and the relations. */
@SuppressWarnings("ArrayRecordComponent") // These records are never compared.
final class Data {
    private Data() {}

    @ComponentData
    record Health(int points) {}

    /** The value of each crate. A wagon holds a few, so they lie in its row. */
    @ComponentData
    record Cargo(@Capacity(4) int[] crates) {}

    /** What it has stolen on each day so far. The array has no limit, so it is an object that rewinds by being copied. */
    @ComponentData
    record Bandit(@Copied int[] hauls) {}

    /** It comes and goes, so it is sparse. */
    @ComponentData(placement = Placement.SPARSE)
    record Burning(int days) {}

    /** A horse bolts when its wagon is wrecked. */
    @Relation(onTargetDespawn = Relation.Policy.DESPAWN_SOURCE)
    @ComponentData
    record Pulls() {}

    /** A bandit looks for another wagon when this one is gone. */
    @Relation
    @ComponentData
    record Raids(int fury) {}
}
