package khora.examples.swarm;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import khora.api.ecs.Block;
import khora.api.ecs.Flow;
import khora.api.ecs.Query;
import khora.api.ecs.Scope;
import khora.api.ecs.World;
import khora.api.render.Anchor;
import khora.api.render.DrawList;
import khora.api.render.Painter;
import khora.api.render.Sprite;
import khora.api.render.SpriteBatch;
import khora.examples.swarm.Data.Brute;
import khora.examples.swarm.Data.Bullet;
import khora.examples.swarm.Data.Position;
import khora.examples.swarm.Data.Vitals;
import khora.simd.Kernels;
import org.jspecify.annotations.Nullable;

/** Draws the enemies, the bullets and the hero. It runs every frame, so it reuses its batches and callbacks. */
final class ActionFlow implements Flow<DrawList> {
    /** The initial capacity of each batch, in sprites, so that the first big fight does not have to grow it. */
    private static final int RESERVED = 2048;

    /** No sprite reaches further from its centre. */
    private static final float SPRITE_REACH = 8;

    private static final int CULLED_AT_ONCE = 4096;
    private static final int STEPS_PER_STRIDE = 8;
    private static final EnemyType[] ENEMY_TYPES = EnemyType.values();

    /** The layers in drawing order. The first ones are the enemy types, in the order of {@link EnemyType}. */
    private final List<Layer> layers = new ArrayList<>();

    private final Spacing spacing;
    private final Lens lens;
    private final Supplier<Kernels> kernels;
    private final int[] inView = new int[CULLED_AT_ONCE];
    private float heroX;
    private float heroY;
    private float facing = 1;

    private record Layer(Query query, SpriteBatch batch, Consumer<Block> collector) {}

    ActionFlow(World world, Spacing spacing, Lens lens, Supplier<Kernels> kernels) {
        this.lens = lens;
        this.kernels = kernels;
        this.spacing = spacing;
        for (EnemyType type : ENEMY_TYPES) {
            addLayer(world, type.tag().getClass(), Sprites.of(type));
        }
        // Only brutes survive a hit, so only they can show a hit flash.
        SpriteBatch flashes = new SpriteBatch(Sprites.FLASH).asCrowd();
        Query brutes = world.query()
                .reads(Position.class, Vitals.class)
                .with(Brute.class)
                .build();
        layers.add(new Layer(brutes, flashes, block -> collectFlashes(block, flashes)));
        addLayer(world, Bullet.class, Sprites.BULLET);
        layers.forEach(layer -> layer.batch().makeRoom(RESERVED));
    }

    private void addLayer(World world, Class<?> kind, Sprite sprite) {
        SpriteBatch batch = new SpriteBatch(sprite).asCrowd();
        Query query = world.query()
                .reads(Position.class)
                .arrays(Position.class)
                .with(kind)
                .build();
        layers.add(new Layer(query, batch, block -> collectInView(block, batch)));
    }

    /** Copies only the positions that are in view, which are few unless that is the whole arena. */
    private void collectInView(Block block, SpriteBatch batch) {
        PositionColumn p = block.read(PositionColumn.TYPE);
        float[] xs = p.xArray();
        float[] ys = p.yArray();
        if (lens.isOverview()) {
            batch.addAll(xs, ys, block.start(), block.end());
            return;
        }
        float x = lens.centreX(block);
        float y = lens.centreY(block);
        float across = lens.halfWidth() + SPRITE_REACH;
        float down = lens.halfHeight() + SPRITE_REACH;
        for (int start = block.start(); start < block.end(); start += CULLED_AT_ONCE) {
            int end = Math.min(block.end(), start + CULLED_AT_ONCE);
            int count = kernels.get().cull(xs, ys, x - across, y - down, x + across, y + down, start, end, inView);
            for (int i = 0; i < count; i++) {
                batch.add(xs[inView[i]], ys[inView[i]]);
            }
        }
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
        boolean spaced = spacing.takeFresh();
        for (int i = 0; i < layers.size(); i++) {
            Layer layer = layers.get(i);
            layer.batch().clear();
            layer.batch().makeRoom(layer.query().count());
            if (spaced && i < ENEMY_TYPES.length) {
                spacing.addTo(layer.batch(), ENEMY_TYPES[i]);
            } else {
                layer.query().forEach(scope, layer.collector());
            }
            list.sprites(Anchor.WORLD, layer.batch());
        }
        drawHero(scope, list.layer(2));
        return list;
    }

    private void drawHero(Scope scope, DrawList list) {
        HeroColumn hero = scope.readSingleton(HeroColumn.TYPE);
        boolean walks = hero.x(0) != heroX || hero.y(0) != heroY;
        facing = hero.x(0) == heroX ? facing : Math.signum(hero.x(0) - heroX);
        heroX = hero.x(0);
        heroY = hero.y(0);
        Sprite pose = Sprites.HERO.get(walks ? (int) (scope.step() / STEPS_PER_STRIDE % 2) : 0);
        list.circle(Anchor.WORLD, heroX, heroY, 20, 0x503D_8BFF);
        list.sprite(
                Anchor.WORLD,
                pose,
                heroX,
                heroY,
                hero.health(0) > 0 ? 0 : (float) Math.PI / 2,
                facing,
                1,
                Painter.WHITE);
    }
}
