package khora.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import khora.api.ecs.Capacity;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Entity;
import khora.api.ecs.Query;
import khora.api.ecs.Relation;
import khora.api.ecs.SaveException;
import khora.api.ecs.World;
import khora.api.layout.Layout;
import khora.api.layout.Placement;
import khora.api.spi.HostedWorld;
import khora.api.spi.Injection;
import khora.api.spi.StateDump;
import khora.api.spi.StateDump.Difference;
import khora.api.spi.WorldBrowser;
import khora.api.spi.WorldBrowser.Filter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BrowserTest {
    enum Mood {
        CALM,
        WILD
    }

    @SuppressWarnings("ArrayRecordComponent")
    @ComponentData
    record Beast(
            float weight,
            byte legs,
            Mood mood,
            Entity friend,
            String call,
            @Capacity(3) int[] tricks) {
        Beast {
            if (weight < 0) {
                throw new IllegalArgumentException("no pet floats");
            }
        }
    }

    @ComponentData(placement = Placement.SPARSE)
    record Dozing() {}

    @ComponentData
    @Relation
    record Chases(int eagerness) {}

    @ComponentData
    record Climate(double rain) {}

    @TempDir
    Path folder;

    private final World world = Worlds.create();
    private final WorldBrowser browser = ((HostedWorld) world).browser();
    private final Entity cat = world.spawn(new Beast(4, (byte) 4, Mood.CALM, Entity.NONE, "meow", new int[] {7}));
    private final Entity dog = world.spawn(new Beast(9, (byte) 4, Mood.WILD, cat, "woof", new int[0]));

    private void edit(Entity entity, String field, String value) {
        browser.apply(new Injection.Edit(entity.id(), field, value));
    }

    private StateDump savedAndLoadedWithoutClasses() throws SaveException {
        world.save(folder.resolve("world.sav"));
        try (World bare = Worlds.create()) {
            bare.load(folder.resolve("world.sav"));
            return ((HostedWorld) bare).browser().dumpWithPrivateStates();
        }
    }

    @Test
    void dumpsDifferInWhatHasChangedWithOrWithoutTheClasses() throws SaveException {
        world.setSingleton(new Climate(0));
        StateDump before = browser.dump();
        StateDump savedBefore = savedAndLoadedWithoutClasses();
        edit(cat, "Beast.call", "purr");
        edit(dog, "Beast.mood", "CALM");
        edit(Entity.NONE, "Climate.rain", "0.5");
        world.add(cat, new Dozing());
        world.link(dog, cat, new Chases(2));
        world.setParent(dog, cat);
        world.setLayout(Beast.class, Layout.ROWS);
        Entity ghost = world.spawn();

        List<Difference> expected = List.of(
                new Difference(Entity.NO_ID, "Climate.rain", "0.0", "0.5"),
                new Difference(ghost.id(), "entity", "(none)", "present"),
                new Difference(dog.id(), "parent", "(none)", cat.toString()),
                new Difference(cat.id(), "Beast.call", "meow", "purr"),
                new Difference(dog.id(), "Beast.mood", "WILD", "CALM"),
                new Difference(cat.id(), "Dozing", "(none)", "present"),
                new Difference(dog.id(), "Chases(to " + cat + ").eagerness", "(none)", "2"));
        assertThat(before.differences(browser.dump())).containsExactlyElementsOf(expected);
        assertThat(savedBefore.differences(savedAndLoadedWithoutClasses())).containsExactlyElementsOf(expected);
    }

    @Test
    void anEditIsSeenByChangeFilters() {
        Query changed = world.query().changed(Beast.class).reads(Beast.class).build();
        changed.each(_ -> {});
        List<Entity> seen = new ArrayList<>();

        edit(dog, "Beast.friend", "none");
        changed.each(row -> seen.add(row.entity()));

        assertThat(seen).containsExactly(dog);
        assertThat(browser.entity(dog.id())
                        .orElseThrow()
                        .components()
                        .getFirst()
                        .fields())
                .containsEntry("friend", "none")
                .containsEntry("weight", 9f);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Beast.weight          | heavy | takes a number
            Beast.weight          | 1e99  | fits a float
            Beast.weight          | -1    | no pet floats
            Beast.legs            | 300   | fits the type byte
            Beast.mood            | sad   | one of CALM, WILD
            Beast.friend          | 77v1  | is not alive
            Beast.tricks[].length | 4     | takes 0 to 3
            Beast.tricks[1]       | 4     | past the array's end
            Beast.wings           | 2     | has no field wings
            Fish.fins           | 2     | no component Fish
            weight              | 2     | like Position.x
            """)
    void aBadEditIsRefusedAndChangesNothing(String field, String value, String reason) {
        long hash = world.stateHash();

        assertThatThrownBy(() -> edit(cat, field, value))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(reason);
        assertThat(world.stateHash()).isEqualTo(hash);
    }

    @Test
    void aSearchGoesOnFromWhereItStoppedAndFindsEachMatchOnce() {
        List<Long> sleepers = new ArrayList<>();
        for (int i = 0; i < 40_000; i++) {
            Entity entity = i % 2 == 0 ? world.spawn(new Climate(i)) : world.spawn();
            if (i % 1000 < 2) {
                world.add(entity, new Dozing());
                world.setName(entity, "Sleeper " + i);
                sleepers.add(entity.id());
            }
        }

        for (Filter filter : List.of(
                new Filter(List.of("Dozing"), List.of("Beast"), ""), new Filter(List.of(), List.of(), "sLEEP"))) {
            List<Long> found = new ArrayList<>();
            for (int from = 0; from >= 0; ) {
                WorldBrowser.Found part = browser.search(filter, from, 7);
                part.entities().forEach(entity -> found.add(entity.id()));
                from = part.next();
            }
            assertThat(found).containsExactlyInAnyOrderElementsOf(sleepers);
        }
    }
}
