package khora.examples.swarm;

import java.util.function.Consumer;
import khora.api.ecs.Block;
import khora.api.ecs.Flow;
import khora.api.ecs.Query;
import khora.api.ecs.Scope;
import khora.api.ecs.World;
import khora.api.render.Anchor;
import khora.api.render.DrawList;
import khora.api.render.SpriteBatch;
import khora.examples.swarm.Data.Position;
import khora.examples.swarm.Data.Pursuit;
import org.jspecify.annotations.Nullable;

/** Draws the score, the hero's health and a map of the whole arena. */
final class HudFlow implements Flow<DrawList> {
    /** A layer above anything that a plugin draws in the world. */
    static final int LAYER = 100;

    static final int PANEL = 0xD008_0C12;
    static final int TEXT = 0xFFE8_EEF6;
    static final int DIM = 0xFF8C_9AB0;
    static final int GOLD = 0xFFFF_D75E;
    static final int HEALTH = 0xFFE0_483C;
    private static final int LOST_HEALTH = 0xFF3A_2024;
    private static final int HERO = 0xFF6C_B0FF;

    static final float MARGIN = 16;
    private static final float BAR_WIDTH = 256;
    private static final float MAP_RADIUS = 84;
    private static final float MAP_PADDING = 8;
    private static final int MAP_BLIPS = 8000;

    private final boolean showsMap;
    private final Query enemies;
    private final SpriteBatch blips = new SpriteBatch(Sprites.BLIP).asCrowd();
    private final Consumer<Block> collectBlips = this::collectBlips;
    private final StringBuilder line = new StringBuilder(64);

    HudFlow(World world, boolean showsMap) {
        this.showsMap = showsMap;
        enemies = world.query().reads(Position.class).with(Pursuit.class).build();
        blips.makeRoom(MAP_BLIPS);
    }

    @Override
    public Class<DrawList> viewType() {
        return DrawList.class;
    }

    @Override
    public DrawList project(Scope scope, @Nullable DrawList previous) {
        DrawList list = previous != null ? previous : new DrawList();
        list.clear().layer(LAYER);
        drawScore(scope, list);
        if (showsMap) {
            drawMap(scope, list);
        }
        return list;
    }

    private void drawScore(Scope scope, DrawList list) {
        ScoreColumn score = scope.readSingleton(ScoreColumn.TYPE);
        float health = scope.readSingleton(HeroColumn.TYPE).health(0) / Combat.HERO_HEALTH;
        float left = 2 * MARGIN;
        list.rectangle(Anchor.TOP_LEFT, MARGIN, MARGIN, BAR_WIDTH + 2 * MARGIN, 140, PANEL);
        list.text(Anchor.TOP_LEFT, left, 30, 3, GOLD, line("score ", score.points(0)));
        list.rectangle(Anchor.TOP_LEFT, left, 62, BAR_WIDTH, 12, LOST_HEALTH);
        list.rectangle(Anchor.TOP_LEFT, left, 62, BAR_WIDTH * health, 12, HEALTH);
        list.text(Anchor.TOP_LEFT, left, 86, 2, TEXT, line("enemies ", enemies.count()));
        list.text(Anchor.TOP_LEFT, left, 107, 2, DIM, line("best    ", score.best(0)));
        list.text(Anchor.TOP_LEFT, left, 128, 2, DIM, line("deaths  ", score.deaths(0)));
    }

    private CharSequence line(String label, long value) {
        line.setLength(0);
        return line.append(label).append(value);
    }

    private void drawMap(Scope scope, DrawList list) {
        float side = 2 * (MAP_RADIUS + MAP_PADDING);
        list.rectangle(Anchor.BOTTOM_RIGHT, -MARGIN - side, -MARGIN - side, side, side, PANEL);
        blips.clear();
        enemies.forEach(scope, collectBlips);
        list.sprites(Anchor.BOTTOM_RIGHT, blips);
        HeroColumn hero = scope.readSingleton(HeroColumn.TYPE);
        float radius = scope.readSingleton(ArenaColumn.TYPE).radius(0);
        list.rectangle(Anchor.BOTTOM_RIGHT, onMap(hero.x(0), radius) - 2, onMap(hero.y(0), radius) - 2, 4, 4, HERO);
    }

    private void collectBlips(Block block) {
        ArenaColumn arena = block.readSingleton(ArenaColumn.TYPE);
        PositionColumn p = block.read(PositionColumn.TYPE);
        int stride = arena.population(0) / MAP_BLIPS + 1;
        for (int row = block.start(); row < block.end(); row += stride) {
            blips.add(onMap(p.x(row), arena.radius(0)), onMap(p.y(row), arena.radius(0)));
        }
    }

    private static float onMap(float coordinate, float arenaRadius) {
        float reach = MAP_RADIUS + MAP_PADDING;
        return Math.clamp(coordinate / arenaRadius * MAP_RADIUS, 1 - reach, reach - 1) - reach - MARGIN;
    }
}
