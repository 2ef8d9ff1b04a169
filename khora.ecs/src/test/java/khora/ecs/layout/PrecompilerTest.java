package khora.ecs.layout;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.invoke.MethodHandle;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Entity;
import khora.api.ecs.Hot;
import khora.api.ecs.Query;
import khora.api.ecs.World;
import khora.api.generated.Binding;
import khora.api.generated.Folds;
import khora.api.layout.Layout;
import khora.api.spi.HostedWorld;
import khora.api.spi.LayoutControl;
import khora.api.spi.RepackPolicy;
import khora.api.spi.TypeSwap;
import khora.ecs.Worlds;
import khora.ecs.storage.Page;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** HotSpot discards a compiled loop when the target of a fold that it uses changes, so these tests watch the targets. */
class PrecompilerTest {
    private static final int PAGES = 3;

    @ComponentData
    record Wide(float a, float b, double c, double d, int e, int f, long g, long h, byte i, byte j) {
        static Wide of(int n) {
            return new Wide((float) n, (float) -n, n + 1, n + 2, n + 3, n + 4, n + 5L, n + 6L, (byte) n, (byte) ~n);
        }
    }

    @ComponentData(name = "marked")
    record Thin(float a, @Hot float b, float c) {}

    @ComponentData(name = "marked")
    record Longer(float a, @Hot float b, float c, float d) {}

    @AutoClose
    private final World world = Worlds.create();

    private final LayoutControl control = ((HostedWorld) world).layoutControl();
    private final List<Entity> entities = new ArrayList<>();

    /** The clock runs so fast that a repack copies one page a frame. */
    @BeforeEach
    void populate() {
        AtomicLong clock = new AtomicLong();
        control.learn(RepackPolicy.DEFAULT, () -> clock.addAndGet(1_000_000_000), () -> 0);
        IntStream.range(0, PAGES * Page.MAX_ROWS).forEach(n -> entities.add(world.spawn(Wide.of(n))));
    }

    private static List<MethodHandle> targets() {
        return targetsOf(Wide.class);
    }

    private static List<MethodHandle> targetsOf(Class<?> type) {
        Folds folds = Binding.of(type).folds();
        int fields = Binding.of(type).schema().fields().size();
        return Stream.concat(
                        Stream.of(folds.marking()), IntStream.range(0, fields).mapToObj(folds::placement))
                .map(fold -> fold.site().getTarget())
                .toList();
    }

    private List<MethodHandle> precompile(Layout... layouts) {
        control.precompile(Set.of(layouts), 8);
        control.betweenFrames();
        return targets();
    }

    private void repack(Layout layout, Runnable eachFrame) {
        control.moveAll(layout, "test", "test");
        for (int frame = 0; frame < PAGES; frame++) {
            eachFrame.run();
            control.betweenFrames();
        }
        eachFrame.run();
    }

    private void checkValuesOnEveryPage() {
        for (int n = 0; n < entities.size(); n += 5000) {
            assertThat(world.get(entities.get(n), Wide.class)).isEqualTo(Wide.of(n));
            world.set(entities.get(n + 1), Wide.of(n + 1));
            assertThat(world.get(entities.get(n + 1), Wide.class)).isEqualTo(Wide.of(n + 1));
        }
    }

    @Test
    void noRepackAmongThePreparedLayoutsRecompiles() {
        List<MethodHandle> prepared = precompile(Layout.ROWS, Layout.SPLIT);

        for (Layout layout : List.of(Layout.ROWS, Layout.SPLIT, Layout.FIELDS, Layout.SPLIT, Layout.ROWS)) {
            repack(layout, () -> {
                assertThat(targets()).isEqualTo(prepared);
                checkValuesOnEveryPage();
            });
        }
    }

    @Test
    void aLayoutThatWasNotPreparedRecompilesOnceAndNotOnTheWayBack() {
        List<List<MethodHandle>> seen = new ArrayList<>(List.of(targets()));

        for (Layout layout : List.of(Layout.ROWS, Layout.FIELDS, Layout.ROWS)) {
            repack(layout, () -> seen.add(targets()));
        }

        assertThat(seen.subList(1, seen.size())).containsOnly(seen.getLast()).doesNotContain(seen.getFirst());
    }

    @Test
    void aFirstSplitLeavesLoopsOverItsHotFieldAlone() {
        List<MethodHandle> prepared = precompile(Layout.ROWS);

        repack(Layout.SPLIT, () -> assertThat(targets()).startsWith(prepared.get(0), prepared.get(1)));

        assertThat(targets().get(3)).isNotSameAs(prepared.get(3));
    }

    @Test
    void aLayoutThatTheGameSetsBeforeItsFramesIsCompiledAlone() {
        List<MethodHandle> plain = targets();
        world.setLayout(Wide.class, Layout.ROWS);

        world.setLayout(Wide.class, Layout.FIELDS);

        assertThat(targets()).isEqualTo(plain);
    }

    @Test
    void aLayoutThatTheGameSetsLaterIsCopiedAPageAtATimeAndRecompilesNothing() {
        List<MethodHandle> prepared = precompile(Layout.ROWS);
        long page = (long) Page.MAX_ROWS * 42;

        assertThat(bytesAllocatedBy(() -> world.setLayout(Wide.class, Layout.ROWS)))
                .isBetween(page, 2 * page);
        assertThat(world.layouts()).containsEntry("Wide", Layout.ROWS);
        for (int frame = 1; frame < PAGES; frame++) {
            checkValuesOnEveryPage();
            assertThat(bytesAllocatedBy(control::betweenFrames)).isBetween(page, 2 * page);
        }

        assertThat(world.setDefaultLayout(Layout.FIELDS)).isOne();
        checkValuesOnEveryPage();
        assertThat(targets()).isEqualTo(prepared);
    }

    @Test
    void aSplitByMarkedFieldsIsPreparedAndSoIsAThinComponentIfAskedFor() {
        Entity entity = world.spawn(new Thin(1, 2, 3));
        control.precompile(Set.of(Layout.ROWS), 3);
        control.betweenFrames();
        List<MethodHandle> prepared = targetsOf(Thin.class);

        for (Layout layout : List.of(Layout.SPLIT, Layout.ROWS)) {
            world.setLayout(Thin.class, layout);
            assertThat(targetsOf(Thin.class)).isEqualTo(prepared);
            assertThat(world.get(entity, Thin.class)).isEqualTo(new Thin(1, 2, 3));
        }
    }

    @Test
    void aRecordsNextVersionIsPreparedForTheSameLayouts() {
        world.spawn(new Thin(1, 2, 3));
        control.precompile(Set.of(Layout.ROWS), 3);
        control.betweenFrames();
        TypeSwap swap =
                ((HostedWorld) world).swapTypes(Thin.class::equals, Longer.class::equals, List.of(Longer.class));
        swap.release();
        swap.admit();
        swap.commit();
        List<MethodHandle> prepared = targetsOf(Longer.class);

        for (Layout layout : List.of(Layout.ROWS, Layout.SPLIT)) {
            world.setLayout(Longer.class, layout);
            assertThat(targetsOf(Longer.class)).isEqualTo(prepared);
        }
    }

    @Test
    void aChangeFilterComesAndGoesWithoutRecompiling() {
        List<MethodHandle> prepared = precompile();

        try (Query changed = world.query().changed(Wide.class).build()) {
            changed.forEach(_ -> {});
            world.set(entities.get(7), Wide.of(7));

            List<Long> found = new ArrayList<>();
            changed.forEach(
                    block -> IntStream.range(block.start(), block.end()).forEach(row -> found.add(block.entity(row))));
            assertThat(found).containsExactly(entities.get(7).id());
            assertThat(targets()).isEqualTo(prepared);
        }

        assertThat(targets()).isEqualTo(prepared);
    }

    @Test
    void anotherWorldWithoutTheFilterLeavesAWatchedWorldsLoopsAlone() {
        var _ = world.query().changed(Wide.class).build();
        List<MethodHandle> prepared = precompile(Layout.ROWS);

        try (World other = Worlds.create()) {
            assertThat(other.get(other.spawn(Wide.of(1)), Wide.class)).isEqualTo(Wide.of(1));
            assertThat(targets()).isEqualTo(prepared);
        }
    }

    @Test
    void aScratchWorldsFilterLeavesTheGamesLoopsAlone() {
        List<MethodHandle> prepared = precompile(Layout.ROWS);

        try (World scratch = Worlds.create()) {
            LayoutControl ofScratch = ((HostedWorld) scratch).layoutControl();
            control.imitation().accept(ofScratch);
            var _ = scratch.query().changed(Wide.class).build();
            ofScratch.betweenFrames();
            assertThat(targets()).isEqualTo(prepared);
        }

        assertThat(targets()).isEqualTo(prepared);
    }

    @Test
    void whatAScratchWorldHasCompiledForANewComponentServesTheGame() {
        try (World game = Worlds.create()) {
            world.close();
            LayoutControl ofGame = ((HostedWorld) game).layoutControl();
            ofGame.precompile(Set.of(Layout.ROWS), 8);
            List<MethodHandle> warmed;
            try (World scratch = Worlds.create()) {
                ofGame.imitation().accept(((HostedWorld) scratch).layoutControl());
                scratch.spawn(Wide.of(1));
                ((HostedWorld) scratch).layoutControl().betweenFrames();
                warmed = targets();
            }

            game.spawn(Wide.of(1));
            assertThat(targets()).isEqualTo(warmed);
            ofGame.betweenFrames();
            assertThat(targets()).isEqualTo(warmed);
        }
    }

    @Test
    void theWayBackUsesTheOldArrays() {
        long there = bytesAllocatedBy(() -> repack(Layout.ROWS, () -> {}));
        long back = bytesAllocatedBy(() -> repack(Layout.FIELDS, () -> {}));

        assertThat(back).isLessThan(there / 10);
        checkValuesOnEveryPage();
    }

    private static long bytesAllocatedBy(Runnable work) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        work.run();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }
}
