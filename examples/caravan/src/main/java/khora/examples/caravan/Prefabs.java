package khora.examples.caravan;

import static java.util.Objects.requireNonNull;

import java.util.List;
import khora.api.ecs.Entity;
import khora.api.ecs.World;
import khora.ecs.Worlds;
import khora.examples.caravan.Data.Bandit;
import khora.examples.caravan.Data.Cargo;
import khora.examples.caravan.Data.Health;
import khora.examples.caravan.Data.Pulls;

/** Builds the cast in worlds of their own, as an editor or a loading thread would, and brings it in. */
final class Prefabs {
    private Prefabs() {}

    /** Adds wagons, each with a driver as its child and a horse that is linked to it. */
    static void addWagons(World world, List<String> names) {
        try (World library = Worlds.create()) {
            Entity wagon = library.spawn(new Health(12), new Cargo(new int[] {5, 10, 20}));
            Entity driver = library.spawn();
            library.setName(driver, "driver");
            library.setParent(driver, wagon);

            Entity first =
                    requireNonNull(world.copyFrom(library, List.of(wagon)).get(wagon));
            for (int i = 0; i < names.size(); i++) {
                Entity copy = i == 0 ? first : world.cloneWithChildren(first);
                world.setName(copy, names.get(i));
                world.link(world.spawn(), copy, new Pulls());
            }
        }
    }

    static void addBandits(World world, List<String> names) {
        try (World camp = Worlds.create()) {
            names.forEach(name -> camp.setName(camp.spawn(new Bandit(new int[0])), name));
            world.copyFrom(camp);
        }
    }
}
