package khora.bench.peers;

import khora.api.ecs.ComponentData;
import khora.api.ecs.Entity;
import khora.api.layout.Placement;

/** The components of {@link Gameplay} besides position and velocity, for Khora. */
final class GameplayRecords {
    private GameplayRecords() {}

    @ComponentData
    record Health(int points, int most) {}

    @ComponentData
    record Mind(int state, float timer, float aggression) {}

    @ComponentData
    record Look(int sprite, float scale, float angle, int tint) {}

    @ComponentData
    record Target(Entity entity) {}

    @ComponentData
    record Title(String text) {}

    @ComponentData
    record Burning(float seconds) {}

    @ComponentData
    record Frozen(float seconds) {}

    @ComponentData
    record Poisoned(float seconds) {}

    @ComponentData
    record Stunned(float seconds) {}

    @ComponentData
    record Slowed(float seconds) {}

    @ComponentData
    record Hasted(float seconds) {}

    @ComponentData(placement = Placement.SPARSE)
    record SparseBurning(float seconds) {}

    @ComponentData(placement = Placement.SPARSE)
    record SparseFrozen(float seconds) {}

    @ComponentData(placement = Placement.SPARSE)
    record SparsePoisoned(float seconds) {}

    @ComponentData(placement = Placement.SPARSE)
    record SparseStunned(float seconds) {}

    @ComponentData(placement = Placement.SPARSE)
    record SparseSlowed(float seconds) {}

    @ComponentData(placement = Placement.SPARSE)
    record SparseHasted(float seconds) {}
}
