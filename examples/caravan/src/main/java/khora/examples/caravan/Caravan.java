package khora.examples.caravan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import khora.api.ecs.Block;
import khora.api.ecs.Entity;
import khora.api.ecs.Links;
import khora.api.ecs.Query;
import khora.api.ecs.Row;
import khora.api.ecs.World;
import khora.ecs.Worlds;
import khora.examples.caravan.Data.Bandit;
import khora.examples.caravan.Data.Burning;
import khora.examples.caravan.Data.Cargo;
import khora.examples.caravan.Data.Health;
import khora.examples.caravan.Data.Raids;
import khora.scheduler.Scheduler;

/** Plays a day in each step until no wagon is left, and prints what happens. The optional argument is the seed. */
public final class Caravan implements AutoCloseable {
    final World world;
    private final Scheduler scheduler;
    private final Query wagons;
    private final List<String> news = new ArrayList<>();

    Caravan(long seed) {
        world = Worlds.builder().seed(seed).build();
        scheduler = Scheduler.builder(world).build();
        wagons = world.query().with(Cargo.class).build();
        Prefabs.addWagons(world, List.of("the red wagon", "the blue wagon", "the old wagon"));
        Prefabs.addBandits(world, List.of("Crow", "Fox"));

        scheduler.system("choose").with(Bandit.class).unlinked(Raids.class).run((_, block) -> block.each(this::choose));
        scheduler
                .system("raid")
                .afterCommandsOf("choose")
                .writes(Bandit.class)
                .linked(Raids.class)
                .mayWrite(Raids.class, Cargo.class, Health.class)
                .mutates(news)
                .run((_, block) -> raid(block));
        scheduler
                .system("burn")
                .writes(Health.class, Burning.class)
                .parallel()
                .run((_, block) -> block.each(Health.class, Burning.class, Caravan::burn));
        scheduler
                .system("wreck")
                .changed(Health.class)
                .mayRead(Raids.class)
                .mutates(news)
                .run((_, block) -> block.each(Health.class, this::wreck));
    }

    /** Runs the story. */
    public static void main(String[] arguments) {
        try (Caravan caravan = new Caravan(arguments.length == 0 ? 1 : Long.parseLong(arguments[0]))) {
            while (caravan.goesOn()) {
                caravan.playDay().forEach(IO::println);
            }
        }
    }

    boolean goesOn() {
        return wagons.count() > 0;
    }

    List<String> playDay() {
        news.clear();
        scheduler.step();
        return news.stream().map(line -> "Day " + world.step() + ": " + line).toList();
    }

    private void choose(Row bandit) {
        List<Entity> choices = new ArrayList<>();
        wagons.forEach(bandit.block(), block -> block.each(wagon -> choices.add(wagon.entity())));
        if (!choices.isEmpty()) {
            Entity victim =
                    choices.get(bandit.block().random("victim", bandit.entity()).nextInt(choices.size()));
            bandit.block().commands().link(bandit.entity(), victim, new Raids(1));
        }
    }

    private void raid(Block block) {
        Links<RaidsColumn> raids = block.links(RaidsColumn.TYPE);
        for (int row = block.start(); row < block.end(); row++) {
            for (int link = raids.firstFrom(block.entity(row)); link != Links.NONE; link = raids.nextFrom(link)) {
                int fury = raids.read().fury(link);
                raids.write().fury(link, fury + 1);
                strike(block, row, raids.target(link), fury);
            }
        }
    }

    private void strike(Block block, int row, long wagon, int fury) {
        HealthColumn.ByEntity healths = block.byEntity(HealthColumn.BY_ENTITY);
        healths.points(wagon, healths.points(wagon) - fury);

        RandomGenerator luck = block.random("raid", block.entity(row));
        if (luck.nextInt(4) == 0) {
            block.commands().add(wagon, new Burning(2));
            news.add(block.name(block.entity(row)) + " sets fire to " + block.name(wagon) + ".");
        } else {
            steal(block, row, wagon, luck);
        }
    }

    private void steal(Block block, int row, long wagon, RandomGenerator luck) {
        CargoColumn.ByEntity cargo = block.byEntity(CargoColumn.BY_ENTITY);
        if (cargo.cratesLength(wagon) > 0) {
            int crate = luck.nextInt(cargo.cratesLength(wagon));
            BanditColumn bandits = block.write(BanditColumn.TYPE);
            int[] before = bandits.get(row).hauls();
            int[] hauls = Arrays.copyOf(before, before.length + 1);
            hauls[before.length] = cargo.cratesAt(wagon, crate);
            bandits.hauls(row, hauls);
            cargo.cratesRemoveAt(wagon, crate);
            news.add(block.name(block.entity(row)) + " robs " + block.name(wagon) + ", and has "
                    + Arrays.toString(hauls) + ".");
        }
    }

    private static void burn(Row wagon, Health health, Burning fire) {
        wagon.set(new Health(health.points() - 2));
        wagon.set(new Burning(fire.days() - 1));
        if (fire.days() == 1) {
            wagon.block().commands().remove(wagon.entity(), Burning.class);
        }
    }

    private void wreck(Row row, Health health) {
        if (health.points() <= 0 && wagons.matches(row.entity())) {
            Block block = row.block();
            Links<RaidsColumn> raids = block.links(RaidsColumn.TYPE);
            List<String> raiders = new ArrayList<>();
            for (int link = raids.firstTo(row.entity().id()); link != Links.NONE; link = raids.nextTo(link)) {
                raiders.add(block.name(raids.source(link)));
            }
            news.add(String.join(" and ", raiders) + " wrecked " + block.name(row.entity()) + ".");
            block.commands().despawn(row.entity());
        }
    }

    @Override
    public void close() {
        scheduler.close();
        world.close();
    }
}
