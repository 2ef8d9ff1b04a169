package khora.examples.swarm;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import khora.api.ecs.Block;
import khora.api.ecs.Flow;
import khora.api.ecs.Query;
import khora.api.ecs.Scope;
import khora.api.ecs.World;
import khora.api.render.Anchor;
import khora.api.render.DrawList;
import khora.api.render.Sprite;
import khora.api.render.SpriteBatch;
import khora.examples.swarm.Data.Brute;
import khora.examples.swarm.Data.Bullet;
import khora.examples.swarm.Data.Position;
import khora.examples.swarm.Data.Vitals;
import org.jspecify.annotations.Nullable;

/** Draws what moves. It runs every frame, so it keeps its batches and its callbacks and allocates nothing. */
final class ActionFlow implements Flow<DrawList> {
    /** Room that every batch has from the start, so that the first big fight does not grow it. */
    private static final int RESERVED = 2048;

    private final List<Layer> layers = new ArrayList<>();
    private final SpriteBatch hero = new SpriteBatch(Art.HERO);

    private record Layer(Query query, SpriteBatch batch, Consumer<Block> collector) {}

    ActionFlow(World world) {
        for (Breed breed : Breed.values()) {
            addLayer(world, breed.tag().getClass(), Art.of(breed));
        }
        // Only a brute survives a hit to glow from it.
        SpriteBatch flashes = new SpriteBatch(Art.FLASH);
        Query brutes = world.query()
                .reads(Position.class, Vitals.class)
                .with(Brute.class)
                .build();
        layers.add(new Layer(brutes, flashes, block -> collectFlashes(block, flashes)));
        addLayer(world, Bullet.class, Art.BULLET);
        layers.forEach(layer -> layer.batch().makeRoom(RESERVED));
    }

    private void addLayer(World world, Class<?> kind, Sprite sprite) {
        SpriteBatch batch = new SpriteBatch(sprite);
        Query query = world.query()
                .reads(Position.class)
                .arrays(Position.class)
                .with(kind)
                .build();
        layers.add(new Layer(query, batch, block -> {
            PositionColumn p = block.read(PositionColumn.TYPE);
            batch.addAll(p.xArray(), p.yArray(), block.start(), block.end());
        }));
    }

    private static void collectFlashes(Block block, SpriteBatch flashes) {
        PositionColumn p = block.read(PositionColumn.TYPE);
        VitalsColumn vitals = block.read(VitalsColumn.TYPE);
        for (int row = block.start(); row < block.end(); row++) {
            if (vitals.flash(row) > 0) {
                flashes.add(p.x(row), p.y(row));
            }
        }
    }

    @Override
    public Class<DrawList> viewType() {
        return DrawList.class;
    }

    @Override
    public DrawList project(Scope scope, @Nullable DrawList previous) {
        DrawList list = previous != null ? previous : new DrawList();
        list.clear();
        for (int i = 0; i < layers.size(); i++) {
            Layer layer = layers.get(i);
            layer.batch().clear();
            layer.query().forEach(scope, layer.collector());
            list.sprites(Anchor.WORLD, layer.batch());
        }
        HeroColumn at = scope.readSingleton(HeroColumn.TYPE);
        hero.clear();
        hero.add(at.x(0), at.y(0));
        list.sprites(Anchor.WORLD, hero);
        return list;
    }
}
