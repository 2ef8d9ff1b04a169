package khora.examples.server;

import java.nio.file.Path;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import khora.api.ecs.Query;
import khora.engine.Engine;
import khora.engine.EngineBuilder;
import khora.examples.server.Walking.Walker;
import org.jspecify.annotations.Nullable;

/** One engine, in which players walk. The thread that creates a room steps it, and any thread may send requests to it. */
final class Room implements AutoCloseable {
    private static final int STEPS_PER_SECOND = 20;

    private final Walking game = new Walking();
    private final Engine engine;
    private final Query walkers;

    Room(@Nullable Path plugins) {
        EngineBuilder builder = Engine.builder()
                .game(game)
                .history(true)
                .stepsPerSecond(STEPS_PER_SECOND)
                .fps(STEPS_PER_SECOND)
                .workers(1);
        engine = (plugins == null ? builder : builder.plugins(plugins)).start();
        walkers = engine.world().query().reads(Walker.class).build();
    }

    /** Sets a player's goal. Returns false if the room's inbox is full. */
    boolean send(String player, int x, int y) {
        return game.send(new Walking.Wish(player, x, y));
    }

    /**
     * Reports every player's position to a listener, on the room's thread. Returns false if the room's inbox is full.
     */
    boolean look(Consumer<String> listener) {
        return engine.schedule().post(world -> {
            SortedSet<String> lines = new TreeSet<>();
            walkers.each(Walker.class, (row, at) -> lines.add(world.name(row.entity()) + " " + at.x() + "," + at.y()));
            listener.accept(String.join("; ", lines));
        });
    }

    /** Takes back the last steps, as far as the history goes, and goes on from there. The result is the step that was reached. */
    CompletableFuture<Long> undo(int steps) {
        return engine.time().rewind(steps).thenCompose(_ -> engine.time().resume());
    }

    void step() {
        engine.step();
    }

    void awaitNextStep() {
        engine.awaitNextFrame();
    }

    @Override
    public void close() {
        engine.close();
    }
}
