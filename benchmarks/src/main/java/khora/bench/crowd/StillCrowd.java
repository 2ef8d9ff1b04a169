package khora.bench.crowd;

import khora.api.ecs.ComponentData;
import khora.api.game.Game;
import khora.api.game.GameContext;

/** A game with nothing but its entities, so that a missed frame is not its own doing. */
public final class StillCrowd implements Game {
    public static final int ENTITIES = 1_000_000;

    @ComponentData
    record Place(float x, float y) {}

    @Override
    public void setUp(GameContext context) {}

    @Override
    public void populate(GameContext context) {
        context.world().spawn(context.world().template(new Place(1, 2)), ENTITIES, _ -> {});
    }
}
