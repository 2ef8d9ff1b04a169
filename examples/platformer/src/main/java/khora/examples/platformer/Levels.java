package khora.examples.platformer;

import java.util.ArrayList;
import java.util.List;
import khora.api.ecs.Entity;
import khora.api.ecs.Query;
import khora.api.ecs.Scope;
import khora.api.ecs.World;
import khora.examples.platformer.Data.Beetle;
import khora.examples.platformer.Data.Checkpoint;
import khora.examples.platformer.Data.Focus;
import khora.examples.platformer.Data.Hero;
import khora.examples.platformer.Data.Item;
import khora.examples.platformer.Data.Position;
import khora.examples.platformer.Data.Progress;
import khora.examples.platformer.Data.Raft;
import khora.tilemap.MapException;
import khora.tilemap.MapObject;
import khora.tilemap.ObjectLayer;
import khora.tilemap.Tile;
import khora.tilemap.TileLayer;
import khora.tilemap.TileMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The maps, what their tiles mean, and the entities that their objects stand for. */
final class Levels {
    static final int CELL = 16;
    static final int HEIGHT = 15 * CELL;

    private static final Logger LOG = LoggerFactory.getLogger(Levels.class);

    /** A map, with the layer that bodies collide with and the objects that become entities. */
    record Level(TileMap map, TileLayer ground, ObjectLayer things) {
        /** Says whether the tile at a point has a class. The map's sides count as solid. */
        boolean is(String type, float x, float y) {
            Tile tile = ground.tile(Math.floorDiv((int) Math.floor(x), CELL), Math.floorDiv((int) Math.floor(y), CELL));
            return (x < 0 || x >= width())
                    ? type.equals("solid")
                    : tile != null && tile.type().equals(type);
        }

        int width() {
            return map.columns() * map.cellWidth();
        }
    }

    private final List<Level> levels = new ArrayList<>();

    /** A level that cannot be read is named in the log and left out. */
    Levels() {
        for (String name : List.of("meadow", "brook", "summit")) {
            try {
                TileMap map = TileMap.load(Levels.class, "levels/" + name + ".tmx");
                levels.add(
                        new Level(map, map.layer("ground", TileLayer.class), map.layer("things", ObjectLayer.class)));
                map.ignored().forEach(feature -> LOG.warn("The level {} is drawn without {}", name, feature));
            } catch (MapException | IllegalArgumentException e) {
                LOG.warn("The level {} is left out: {}", name, e.getMessage());
            }
        }
        if (levels.isEmpty()) {
            throw new IllegalStateException("No level could be read.");
        }
    }

    int count() {
        return levels.size();
    }

    /** Returns the level that is being played. The scope must be able to read the {@link Progress}. */
    Level current(Scope scope) {
        return levels.get(Math.min(scope.singleton(Progress.class).level(), levels.size() - 1));
    }

    /** Replaces all entities with those of a level. */
    void enter(World world, int number, int fireflies) {
        clear(world);
        Entity hero = Entity.NONE;
        for (MapObject thing : levels.get(number).things().objects()) {
            Position at = new Position(thing.x() + thing.width() / 2, thing.y() + thing.height());
            switch (thing.type()) {
                case "hero" -> {
                    hero = world.spawn(at, new Hero(0, 0, false, 0, 0), new Checkpoint(at.x(), at.y()));
                    world.setSingleton(new Focus(at.x(), at.y()));
                }
                case "beetle" -> world.spawn(at, new Beetle(-24));
                case "raft" ->
                    world.spawn(
                            at,
                            new Raft(at.x(), at.y(), (float) thing.properties().number("reach_x", 0), (float)
                                    thing.properties().number("reach_y", 0)));
                case "door" ->
                    world.spawn(
                            at, new Item(thing.properties().flag("locked") ? Item.Kind.LOCKED_DOOR : Item.Kind.DOOR));
                case "firefly" -> world.spawn(at, new Item(Item.Kind.FIREFLY));
                case "key" -> world.spawn(at, new Item(Item.Kind.KEY));
                case "lamp" -> world.spawn(at, new Item(Item.Kind.LAMP));
                default ->
                    LOG.warn("The object {} has the class \"{}\", which means nothing here", thing.id(), thing.type());
            }
        }
        world.setSingleton(new Progress(number, fireflies, 0, false, hero));
    }

    static void clear(World world) {
        try (Query all = world.query().with(Position.class).build()) {
            all.despawnAll();
        }
    }
}
