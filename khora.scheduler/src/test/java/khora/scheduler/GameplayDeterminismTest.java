package khora.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import khora.api.ecs.Block;
import khora.api.ecs.Commands;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Entity;
import khora.api.ecs.Links;
import khora.api.ecs.Relation;
import khora.api.ecs.Snapshot;
import khora.api.ecs.World;
import khora.api.layout.Layout;
import khora.api.layout.Placement;
import khora.ecs.Worlds;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A game of relations, sparse components, random numbers and by-value loops, all in parallel systems. */
class GameplayDeterminismTest {
    @ComponentData
    record Cell(int energy) {}

    @ComponentData(placement = Placement.SPARSE)
    record Fever(int left) {}

    @Relation
    @ComponentData
    record Feeds(int share) {}

    @Relation(onTargetDespawn = Relation.Policy.DESPAWN_SOURCE)
    @ComponentData
    record ClingsTo() {}

    private static final int STEPS = 30;

    private static void live(Block block) {
        Commands commands = block.commands();
        for (int row = block.start(); row < block.end(); row++) {
            long cell = block.entity(row);
            RandomGenerator random = block.random("life", cell);
            long other = block.entity(block.start() + random.nextInt(block.end() - block.start()));
            switch (random.nextInt(40)) {
                case 0 -> commands.despawn(cell);
                case 1, 2 -> commands.link(commands.spawn(new Cell(0)), cell, new ClingsTo());
                case 3, 4, 5 -> commands.link(cell, other, new Feeds(random.nextInt(9)));
                case 6, 7, 8 -> commands.add(other, new Fever(random.nextInt(1, 5)));
                case 9 -> commands.setName(cell, "cell " + random.nextInt());
                default -> {}
            }
        }
    }

    private static void install(Scheduler scheduler) {
        scheduler.system("live").with(Cell.class).parallel().minChunkSize(16).run((_, block) -> live(block));
        scheduler
                .system("cool")
                .writes(Fever.class)
                .parallel()
                .run((_, block) -> block.each(Fever.class, (row, fever) -> {
                    row.set(new Fever(fever.left() - 1));
                    if (fever.left() == 1) {
                        block.commands().remove(row.entity(), Fever.class);
                    }
                }));
        scheduler
                .system("feed")
                .writes(Cell.class)
                .linked(Feeds.class)
                .mayRead(Fever.class)
                .parallel()
                .run((_, block) -> {
                    Links<FeedsColumn> feeds = block.links(FeedsColumn.TYPE);
                    FeverColumn.ByEntity fevers = block.byEntity(FeverColumn.BY_ENTITY);
                    CellColumn cells = block.write(CellColumn.TYPE);
                    for (int row = block.start(); row < block.end(); row++) {
                        for (int link = feeds.firstFrom(block.entity(row));
                                link != Links.NONE;
                                link = feeds.nextFrom(link)) {
                            int cost = fevers.has(feeds.target(link)) ? fevers.left(feeds.target(link)) : 1;
                            cells.energy(
                                    row, cells.energy(row) * 3 + feeds.read().share(link) * cost);
                        }
                    }
                });
    }

    /** Returns the hash after each step. A restless run also repacks, and plays every step twice. */
    private static List<Long> play(int workers, boolean restless) {
        List<Long> hashes = new ArrayList<>();
        List<RuntimeException> failures = new ArrayList<>();
        try (World world = Worlds.builder().onError(failures::add).build();
                Scheduler scheduler = Scheduler.builder(world)
                        .workers(workers)
                        .onFailure(failures::add)
                        .build()) {
            install(scheduler);
            world.spawn(world.template(new Cell(1)), 3000, _ -> {});
            Snapshot snapshot = world.snapshot();
            for (int step = 0; step < STEPS; step++) {
                if (restless) {
                    world.snapshot(snapshot);
                    scheduler.step();
                    world.setDefaultLayout(step % 2 == 0 ? Layout.ROWS : Layout.FIELDS);
                    world.restore(snapshot);
                }
                scheduler.step();
                hashes.add(world.stateHash());
            }
            assertThat(failures).isEmpty();
            assertThat(world.query().linked(ClingsTo.class).build().count()).isPositive();
            assertThat(world.query()
                            .with(Fever.class)
                            .linked(Feeds.class)
                            .build()
                            .count())
                    .isPositive();
        }
        return hashes;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void anyWorkerCountGivesOneHashThroughRepacksAndRestores(int workers) {
        assertThat(play(workers, true)).doesNotHaveDuplicates().isEqualTo(play(1, false));
    }

    @Test
    void aSystemNeedsToDeclareTheRelationsThatItReadsOrWrites() {
        List<RuntimeException> failures = new ArrayList<>();
        try (World world = Worlds.create();
                Scheduler scheduler = Scheduler.builder(world)
                        .workers(1)
                        .onFailure(failures::add)
                        .build()) {
            Entity cell = world.spawn(new Cell(0));
            world.link(cell, cell, new Feeds(1));
            scheduler.system("a").runOnce((_, scope) -> scope.links(FeedsColumn.TYPE));
            scheduler
                    .system("b")
                    .mayRead(Feeds.class)
                    .runOnce((_, scope) -> scope.links(FeedsColumn.TYPE).write());
            scheduler
                    .system("c")
                    .mayRead(Cell.class)
                    .runOnce((_, scope) -> scope.byEntity(CellColumn.BY_ENTITY).energy(cell, 1));
            scheduler.step();
        }

        assertThat(failures)
                .map(Throwable::getMessage)
                .satisfiesExactly(
                        a -> assertThat(a).contains("reads the relation Feeds without having declared it"),
                        b -> assertThat(b).contains("writes the relation Feeds without having declared it"),
                        c -> assertThat(c).contains("writes Cell without having declared it"));
    }
}
