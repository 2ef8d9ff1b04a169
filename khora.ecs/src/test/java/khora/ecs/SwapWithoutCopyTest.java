package khora.ecs;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Entity;
import khora.api.ecs.SaveException;
import khora.api.ecs.Snapshot;
import khora.api.ecs.World;
import khora.api.layout.Layout;
import khora.api.spi.HostedWorld;
import khora.api.spi.TypeSwap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A plugin's new version takes over the arrays of its components, where their contents stay the same. */
class SwapWithoutCopyTest {
    private static final int ENTITIES = 100_000;

    enum Mood {
        CALM,
        ANGRY
    }

    enum MoreMoods {
        CALM,
        ANGRY,
        ASLEEP
    }

    @ComponentData(name = "cold")
    record First(double depth, double rate, Mood mood) {}

    @ComponentData(name = "cold")
    record Second(double depth, double rate, MoreMoods mood) {}

    @ComponentData(name = "cold")
    record Reordered(double rate, double depth, Mood mood) {}

    @ComponentData(name = "label")
    record Caption(String text, int size) {}

    @ComponentData(name = "label")
    record NextCaption(String text, int size) {}

    private final World world = Worlds.create();
    private final List<Entity> entities = new ArrayList<>();

    @AfterEach
    void close() {
        world.close();
    }

    private void populate(Layout layout, int count) {
        for (int i = 0; i < count; i++) {
            entities.add(world.spawn(new First(i, -i, Mood.ANGRY)));
        }
        world.setLayout(First.class, layout);
    }

    private TypeSwap swap(Class<?> from, Class<?> to) {
        TypeSwap swap = ((HostedWorld) world).swapTypes(from::equals, to::equals, List.of(to));
        swap.release();
        swap.admit();
        return swap;
    }

    private static long bytesAllocatedBy(Runnable work) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        work.run();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }

    @ParameterizedTest
    @EnumSource(names = {"FIELDS", "ROWS", "SPLIT"})
    void neitherASwapNorItsUndoingCopiesTheRows(Layout layout) {
        populate(layout, ENTITIES);
        long hash = world.stateHash();
        // The first round loads classes, which allocates.
        swap(First.class, Second.class).undo();

        assertThat(bytesAllocatedBy(() -> swap(First.class, Second.class).undo()))
                .isLessThan(ENTITIES);
        assertThat(world.stateHash()).isEqualTo(hash);
        assertThat(bytesAllocatedBy(() -> swap(First.class, Second.class).commit()))
                .isLessThan(ENTITIES);

        assertThat(world.get(entities.get(77), Second.class)).isEqualTo(new Second(77, -77, MoreMoods.ANGRY));
        assertThat(world.layouts().values()).containsExactly(layout);
    }

    @ParameterizedTest
    @EnumSource(names = {"FIELDS", "ROWS", "SPLIT"})
    void fieldsThatChangePlacesKeepTheirValues(Layout layout) {
        populate(layout, 10);

        swap(First.class, Reordered.class).commit();

        assertThat(world.get(entities.get(7), Reordered.class)).isEqualTo(new Reordered(-7, 7, Mood.ANGRY));
    }

    @ParameterizedTest
    @EnumSource(names = {"FIELDS", "ROWS"})
    void stringsAreNotCopiedEitherAndSurviveAnUndoing(Layout layout) {
        IntStream.range(0, ENTITIES).forEach(i -> entities.add(world.spawn(new Caption("n" + i, i))));
        world.setLayout(Caption.class, layout);
        Snapshot before = world.snapshot();
        TypeSwap failed = swap(Caption.class, NextCaption.class);
        world.set(entities.get(7), new NextCaption("other", 0));
        failed.undo();
        assertThat(world.get(entities.get(7), Caption.class)).isEqualTo(new Caption("n7", 7));
        assertThat(world.get(entities.getLast(), Caption.class).text()).isEqualTo("n99999");

        assertThat(bytesAllocatedBy(() -> swap(Caption.class, NextCaption.class).commit()))
                .isLessThan(ENTITIES);

        assertThat(world.get(entities.get(77), NextCaption.class)).isEqualTo(new NextCaption("n77", 77));
        world.restore(before);
        assertThat(world.get(entities.get(78), NextCaption.class)).isEqualTo(new NextCaption("n78", 78));
    }

    @Test
    void stringsThatWereLoadedWhileTheirPluginWasAwayAreDecoded(@TempDir Path folder) throws SaveException {
        Entity entity = world.spawn(new Caption("kept", 1));
        world.save(folder.resolve("labels.sav"));
        TypeSwap removal = ((HostedWorld) world).swapTypes(Caption.class::equals, _ -> false, List.of());
        removal.release();
        removal.admit();
        removal.commit();
        world.load(folder.resolve("labels.sav"));

        swap(Caption.class, NextCaption.class).commit();

        assertThat(world.get(entity, NextCaption.class)).isEqualTo(new NextCaption("kept", 1));
    }

    @Test
    void undoingASwapTakesBackWhatTheNewVersionWrote() {
        populate(Layout.FIELDS, 10);
        TypeSwap swap = swap(First.class, Second.class);
        world.set(entities.get(7), new Second(1, 2, MoreMoods.ASLEEP));

        swap.undo();

        assertThat(world.get(entities.get(7), First.class)).isEqualTo(new First(7, -7, Mood.ANGRY));
    }

    @ParameterizedTest
    @EnumSource(names = {"FIELDS", "ROWS"})
    void undoingASwapFindsTheEntitiesThatTheNewVersionHasMoved(Layout layout) {
        populate(layout, 10);
        TypeSwap swap = swap(First.class, Second.class);
        world.despawn(entities.get(2));
        world.setName(entities.get(4), "moved");
        for (int i = 0; i < 1000; i++) {
            world.spawn(new Second(1, 2, MoreMoods.ASLEEP));
        }

        swap.undo();

        IntStream.range(0, 10)
                .filter(i -> i != 2)
                .forEach(i ->
                        assertThat(world.get(entities.get(i), First.class)).isEqualTo(new First(i, -i, Mood.ANGRY)));
        assertThat(world.entityCount()).isEqualTo(1009);
    }
}
