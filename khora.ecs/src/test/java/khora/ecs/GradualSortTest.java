package khora.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import khora.api.ecs.Block;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Entity;
import khora.api.ecs.Query;
import khora.api.ecs.Snapshot;
import khora.api.ecs.World;
import khora.api.layout.Layout;
import khora.api.layout.Placement;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@link Query#sortGradually}. */
class GradualSortTest {
    @ComponentData
    record Ranked(int rank, float weight, String label) {
        static Ranked of(int rank) {
            return new Ranked(rank, rank / 2f, "rank " + rank);
        }
    }

    @ComponentData
    record Junior() {}

    @ComponentData(placement = Placement.SPARSE)
    record Medal(int rank) {}

    @AutoClose
    private final World world = Worlds.create();

    private final Query all =
            world.query().reads(Ranked.class).mayRead(Medal.class).build();
    private final Map<Entity, Integer> ranks = new HashMap<>();
    private int keysAsked;

    private void spawn(int count, Record... tags) {
        new Random(count).ints(count, -count, count + 1).forEach(rank -> {
            Entity entity = world.spawn(tags);
            world.add(entity, Ranked.of(rank));
            ranks.put(entity, rank);
            if (rank % 7 == 0) {
                world.add(entity, new Medal(rank));
            }
        });
    }

    private void fillRanks(Block block, int[] keys) {
        RankedColumn ranked = block.read(RankedColumn.TYPE);
        for (int row = block.start(); row < block.end(); row++) {
            keys[row] = ranked.rank(row);
            keysAsked++;
        }
    }

    private void sort(long turns, int maxRows) {
        LongStream.range(0, turns).forEach(turn -> {
            keysAsked = 0;
            all.sortGradually(turn, maxRows, this::fillRanks);
            assertThat(keysAsked).isLessThanOrEqualTo(maxRows);
        });
    }

    private static List<Entity> entitiesOf(Query query) {
        List<Entity> entities = new ArrayList<>();
        query.forEach(block -> IntStream.range(block.start(), block.end())
                .forEach(row -> entities.add(new Entity(block.entity(row)))));
        return entities;
    }

    @ParameterizedTest
    @CsvSource({"1, 2, FIELDS", "2, 2, ROWS", "37, 2, FIELDS", "37, 7, SPLIT", "100, 1000, ROWS", "34000, 14000, FIELDS"
    })
    void enoughTurnsSortEachArchetypeAndEveryEntityKeepsItsValues(int count, int maxRows, Layout layout) {
        spawn(count);
        spawn(count / 3, new Junior());
        world.setLayout(Ranked.class, layout);
        int runs = Math.ceilDiv(count, maxRows / 2) + 1;
        int levels = Integer.SIZE - Integer.numberOfLeadingZeros(runs);

        sort((long) levels * levels * runs, maxRows);

        Comparator<Entity> byRank = Comparator.comparing(ranks::get);
        assertThat(entitiesOf(
                        world.query().with(Ranked.class).without(Junior.class).build()))
                .hasSize(count)
                .isSortedAccordingTo(byRank);
        assertThat(entitiesOf(world.query().with(Junior.class).build())).isSortedAccordingTo(byRank);
        ranks.forEach((entity, rank) -> {
            assertThat(world.get(entity, Ranked.class)).isEqualTo(Ranked.of(rank));
            assertThat(
                            world.has(entity, Medal.class)
                                    ? world.get(entity, Medal.class).rank()
                                    : null)
                    .isEqualTo(rank % 7 == 0 ? rank : null);
        });
    }

    @Test
    void aRestoredWorldGoesOnAlike() {
        spawn(500);
        Snapshot start = world.snapshot();
        long unsorted = world.stateHash();
        sort(20, 64);
        long first = world.stateHash();

        world.restore(start);
        assertThat(world.stateHash()).isEqualTo(unsorted);
        sort(20, 64);

        assertThat(world.stateHash()).isEqualTo(first).isNotEqualTo(unsorted);
    }

    @Test
    void changesMoveWithTheirRows() {
        spawn(500);
        Query changed = world.query().changed(Ranked.class).build();
        Entity written = entitiesOf(changed).get(123);
        world.set(written, Ranked.of(-1000));

        sort(100, 64);

        assertThat(entitiesOf(changed)).containsExactly(written);
    }

    @Test
    void aBlocksOffsetCountsAllOfTheQuerysRows() {
        spawn(100);
        spawn(50, new Junior());
        List<Integer> offsets = new ArrayList<>();

        for (int turn = -20; turn < 20; turn++) {
            List<Entity> before = entitiesOf(all);
            all.sortGradually(turn, 16, (block, keys) -> {
                assertThat(block.entity(block.start()))
                        .isEqualTo(before.get(block.offset()).id());
                offsets.add(block.offset());
                fillRanks(block, keys);
            });
        }

        assertThat(offsets).contains(0, 100);
    }

    @Test
    void anEmptyQueryAsksForNoKeyAndTooFewRowsAreRefused() {
        sort(3, 2);

        assertThat(keysAsked).isZero();
        assertThatThrownBy(() -> sort(1, 1)).hasMessageContaining("Allow 2 or more");
    }
}
