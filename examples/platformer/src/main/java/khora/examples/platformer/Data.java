package khora.examples.platformer;

import khora.api.ecs.ComponentData;
import khora.api.ecs.Entity;
import khora.api.ecs.Relation;
import khora.api.layout.Placement;

/** The game's components, relations and singletons. Lengths are in the map's pixels, and times in steps. */
final class Data {
    private Data() {}

    /** The middle of a thing's lower edge. */
    @ComponentData
    record Position(float x, float y) {}

    /**
     * The player.
     *
     * @param airSteps how long it is since she stood on something
     * @param jumpSteps for how much longer a press of the jump key is remembered
     */
    @ComponentData
    record Hero(float speedX, float speedY, boolean facesLeft, int airSteps, int jumpSteps) {
        Hero bouncing(float upwards) {
            return new Hero(speedX, -upwards, facesLeft, HeroControl.GRACE_STEPS, 0);
        }
    }

    /** Where the hero comes back after a fall. */
    @ComponentData
    record Checkpoint(float x, float y) {}

    @ComponentData
    record Beetle(float speed) {}

    /** A raft that swings between its start and a point so far from it. */
    @ComponentData
    record Raft(float startX, float startY, float reachX, float reachY) {}

    /** Something that acts when the hero touches it. */
    @ComponentData
    record Item(Kind kind) {
        enum Kind {
            FIREFLY,
            KEY,
            LAMP,
            LIT_LAMP,
            DOOR,
            LOCKED_DOOR
        }
    }

    /** The hero has been hurt, and blinks. It comes and goes, so it is sparse and moves no row. */
    @ComponentData(placement = Placement.SPARSE)
    record Dazed(int steps) {}

    /** A beetle has been jumped on, and is about to go. */
    @ComponentData(placement = Placement.SPARSE)
    record Squashed(int steps) {}

    /** The source stands on the target, and is carried along. */
    @ComponentData
    @Relation
    record Rides() {}

    /** The source floats after the target. */
    @ComponentData
    @Relation(onTargetDespawn = Relation.Policy.DESPAWN_SOURCE)
    record Follows() {}

    /** How far the player has come. {@code clock} counts the steps played in this level. */
    @ComponentData
    record Progress(int level, int fireflies, int clock, boolean levelDone, Entity hero) {}

    /** What the camera looks at. */
    @ComponentData
    record Focus(float x, float y) {}

    /** The line of the menu that is chosen, and the key of a message under it, or the empty text. */
    @ComponentData
    record MenuState(int line, String message) {}

    /** The player's choices. Volumes go from 0 to 4. Those {@code chosen} in this run win over a save's. */
    @ComponentData
    record Options(Language language, int music, int effects, boolean chosen) {}
}
