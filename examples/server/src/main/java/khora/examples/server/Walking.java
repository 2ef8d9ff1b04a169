package khora.examples.server;

import static java.util.Objects.requireNonNull;

import java.util.List;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Entity;
import khora.api.ecs.EventReader;
import khora.api.ecs.World;
import khora.api.game.Game;
import khora.api.game.GameContext;
import org.jspecify.annotations.Nullable;

/** The rules of a room. Players are named entities, and their wishes come as events, which a history and a trace can hold. */
final class Walking implements Game {
    /** A player's position and goal. The player moves one unit per step along each axis. */
    @ComponentData
    record Walker(int x, int y, int goalX, int goalY) {}

    @ComponentData
    record Wish(String player, int x, int y) {}

    private @Nullable GameContext game;

    @Override
    public void setUp(GameContext context) {
        game = context;
        EventReader<Wish, WishColumn> wishes = context.world().reader("wishes", WishColumn.TYPE);
        context.schedule().system("listen").runExclusive((_, world) -> {
            while (wishes.next()) {
                grant(wishes.get(), world);
            }
        });
        context.schedule().system("walk").writes(Walker.class).run((_, block) -> {
            WalkerColumn w = block.write(WalkerColumn.TYPE);
            for (int i = block.start(); i < block.end(); i++) {
                w.x(i, w.x(i) + Integer.signum(w.goalX(i) - w.x(i)));
                w.y(i, w.y(i) + Integer.signum(w.goalY(i) - w.y(i)));
            }
        });
    }

    @Override
    public void populate(GameContext context) {}

    /** Sets a player's goal. A new player starts at the origin. Returns false if too many wishes are waiting. Any thread. */
    boolean send(Wish wish) {
        return requireNonNull(game).postEvent(wish);
    }

    private static void grant(Wish wish, World world) {
        List<Entity> known = world.named(wish.player());
        if (known.isEmpty()) {
            world.setName(world.spawn(new Walker(0, 0, wish.x(), wish.y())), wish.player());
        } else {
            Walker now = world.get(known.getFirst(), Walker.class);
            world.set(known.getFirst(), new Walker(now.x(), now.y(), wish.x(), wish.y()));
        }
    }
}
