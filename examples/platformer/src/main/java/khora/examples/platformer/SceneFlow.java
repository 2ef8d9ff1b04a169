package khora.examples.platformer;

import khora.api.ecs.Flow;
import khora.api.ecs.Query;
import khora.api.ecs.Row;
import khora.api.ecs.Scope;
import khora.api.ecs.World;
import khora.api.game.GameContext;
import khora.api.game.Screen;
import khora.api.render.Anchor;
import khora.api.render.Blend;
import khora.api.render.DrawList;
import khora.api.render.Filter;
import khora.api.render.Painter;
import khora.api.render.Sprite;
import khora.api.render.Viewport;
import khora.examples.platformer.Data.Beetle;
import khora.examples.platformer.Data.Dazed;
import khora.examples.platformer.Data.Hero;
import khora.examples.platformer.Data.Item;
import khora.examples.platformer.Data.Position;
import khora.examples.platformer.Data.Progress;
import khora.examples.platformer.Data.Raft;
import khora.examples.platformer.Data.Squashed;
import khora.tilemap.Layer;
import org.jspecify.annotations.Nullable;

/** Draws the level's layers, with the entities in the place of its layer of things, and their light over all. */
final class SceneFlow implements Flow<DrawList> {
    private static final int LIGHT_LAYER = 1;

    private final DrawList list = new DrawList();
    private final Viewport viewport = new Viewport();
    private final Screen screen;
    private final Levels levels;
    private final CameraFlow camera;
    private final Query items;
    private final Query rafts;
    private final Query beetles;
    private final Query heroes;
    private double seconds;

    SceneFlow(GameContext game, Levels levels, CameraFlow camera) {
        this.screen = game.screen();
        this.levels = levels;
        this.camera = camera;
        World world = game.world();
        items = world.query().reads(Position.class, Item.class).build();
        rafts = world.query().reads(Position.class).with(Raft.class).build();
        beetles = world.query()
                .reads(Position.class, Beetle.class)
                .mayRead(Squashed.class)
                .build();
        heroes = world.query()
                .reads(Position.class, Hero.class)
                .mayRead(Dazed.class)
                .build();
    }

    @Override
    public Class<DrawList> viewType() {
        return DrawList.class;
    }

    @Override
    public DrawList project(Scope scope, @Nullable DrawList previous) {
        Progress progress = scope.singleton(Progress.class);
        seconds = (double) (scope.isAlive(progress.hero()) ? progress.clock() : scope.step())
                / Platformer.STEPS_PER_SECOND;
        viewport.update(camera.camera, screen.width(), screen.height());
        list.clear();
        Levels.Level level = levels.current(scope);
        for (Layer layer : level.map().layers()) {
            if (layer == level.things()) {
                drawEntities(scope);
            } else {
                level.map().draw(layer, list, viewport, seconds);
            }
        }
        return list;
    }

    private void drawEntities(Scope scope) {
        items.forEach(scope, block -> block.each(Position.class, Item.class, (_, at, item) -> drawItem(at, item)));
        rafts.forEach(scope, block -> block.each(Position.class, (_, at) -> stand(Art.RAFT, at.x(), at.y(), false)));
        beetles.forEach(
                scope,
                block -> block.each(Position.class, Beetle.class, (row, at, beetle) -> {
                    Sprite sprite = row.has(Squashed.class)
                            ? Art.BEETLE_SQUASHED.at((double) (Contacts.SQUASHED_STEPS
                                            - row.get(Squashed.class).steps())
                                    / Platformer.STEPS_PER_SECOND)
                            : Art.BEETLE.at(seconds);
                    stand(sprite, at.x(), at.y(), beetle.speed() < 0);
                }));
        heroes.forEach(scope, block -> block.each(Position.class, Hero.class, this::drawHero));
    }

    private void drawItem(Position at, Item item) {
        float bob = 2 * (float) Math.sin(3 * seconds + at.x());
        switch (item.kind()) {
            case FIREFLY -> {
                stand(Art.FIREFLY.at(seconds), at.x(), at.y() + bob, false);
                shine(at.x(), at.y() + bob - 7, 26 + 2 * bob, 0x90C8_F060);
            }
            case KEY -> {
                stand(Art.KEY, at.x(), at.y() + 2 * (float) Math.sin(3 * seconds), false);
                shine(at.x(), at.y() - 8, 36, 0x60FF_D070);
            }
            case LAMP -> stand(Art.LAMP, at.x(), at.y(), false);
            case LIT_LAMP -> {
                stand(Art.LIT_LAMP, at.x(), at.y(), false);
                shine(at.x(), at.y() - 25, 80 + bob, 0x80FF_B050);
            }
            case DOOR -> {
                stand(Art.DOOR, at.x(), at.y(), false);
                shine(at.x(), at.y() - 10, 80, 0x70FF_C070);
            }
            case LOCKED_DOOR -> stand(Art.LOCKED_DOOR, at.x(), at.y(), false);
        }
    }

    private void drawHero(Row row, Position at, Hero hero) {
        Sprite sprite = hero.airSteps() > 1
                ? (hero.speedY() < 0 ? Art.HERO_RISES : Art.HERO_FALLS)
                : (Math.abs(hero.speedX()) > 12 ? Art.HERO_RUNS : Art.HERO_STANDS).at(seconds);
        if (!row.has(Dazed.class) || row.get(Dazed.class).steps() / 5 % 2 == 0) {
            stand(sprite, at.x(), at.y(), hero.facesLeft());
        }
        shine(at.x() + (hero.facesLeft() ? -6 : 6), at.y() - 5, 64 + 2 * (float) Math.sin(9 * seconds), 0x68FF_A848);
    }

    private void stand(Sprite sprite, float x, float bottom, boolean flipped) {
        list.sprite(Anchor.WORLD, sprite, x, bottom - sprite.height() / 2f, 0, flipped ? -1 : 1, 1, Painter.WHITE);
    }

    private void shine(float x, float y, float diameter, int colour) {
        float scale = diameter / Art.GLOW.width();
        list.layer(LIGHT_LAYER).blend(Blend.ADD);
        list.filter(Filter.LINEAR);
        list.sprite(Anchor.WORLD, Art.GLOW, x, y, 0, scale, scale, colour);
        list.layer(0).blend(Blend.NORMAL);
        list.filter(Filter.NEAREST);
    }
}
