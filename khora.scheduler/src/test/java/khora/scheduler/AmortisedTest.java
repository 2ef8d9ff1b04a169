package khora.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import khora.api.agent.AgentProfile;
import khora.api.ecs.Entity;
import khora.api.ecs.EventReader;
import khora.api.schedule.Phase;
import khora.api.schedule.Schedule;
import khora.api.schedule.SystemBuilder;
import khora.scheduler.Components.Glow;
import khora.scheduler.Components.Heat;
import khora.scheduler.Components.Ping;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class AmortisedTest extends SchedulerFixture {
    private static final long MS = 1_000_000;

    private final List<Integer> done = new ArrayList<>();
    private IntToLongFunction cost = _ -> MS;
    private int blocks = 100;
    private long before;
    private long after;

    private AgentSeat agent(double budgetMillis) {
        AgentSeat seat = scheduler.seat(AgentProfile.named("light"));
        seat.setBudgetMillis(budgetMillis);
        return seat;
    }

    private void addTiles(Schedule schedule, IntToDoubleFunction significance) {
        schedule.system("tiles").in(Phase.UPDATE).runAmortised(() -> blocks, significance, (_, _, tile) -> {
            done.add(tile);
            clock.addAndGet(cost.applyAsLong(tile));
        });
    }

    /** Sets up frames of 20 ms, in which other systems take {@link #before} and {@link #after} around the tiles. */
    private void addTilesWithADeadline() {
        scheduler.setBudget(Duration.ofMillis(20));
        scheduler.system("before").in(Phase.INPUT).runOnce((_, _) -> clock.addAndGet(before));
        addTiles(scheduler, tile -> -tile);
        scheduler.system("after").in(Phase.RENDER).runOnce((_, _) -> clock.addAndGet(after));
        frame();
    }

    private List<Integer> frame() {
        done.clear();
        scheduler.step();
        return List.copyOf(done);
    }

    @Test
    void withoutLimitsEveryBlockIsDoneOnce() {
        addTiles(scheduler, tile -> tile % 7);

        assertThat(frame()).containsExactlyInAnyOrderElementsOf(numbers(100, tile -> tile));
    }

    @Test
    void threeTurnsGoToTheMostSignificantAndTheFourthToTheLongestWait() {
        addTiles(agent(8), tile -> tile);

        assertThat(frame()).containsExactly(99, 98, 97, 0, 96, 95, 94, 1);
        assertThat(frame()).containsExactly(99, 98, 97, 2, 96, 95, 94, 3);
    }

    @Test
    void aSignificanceThatIsNoNumberIsTheLowest() {
        blocks = 3;
        addTiles(scheduler, tile -> tile == 0 ? Double.NaN : -tile);

        assertThat(frame()).containsExactly(1, 2, 0);
    }

    @Test
    void theAgentsOtherSystemsCountTowardsItsBudget() {
        AgentSeat seat = agent(8);
        seat.system("gather").before("tiles").runOnce((_, _) -> clock.addAndGet(3 * MS));
        addTiles(seat, _ -> 0);

        assertThat(frame()).hasSize(5);
        assertThat(seat.nanos()).isEqualTo(8 * MS);
        assertThat(seat.amortisedNanos()).isEqualTo(5 * MS);
        assertThat(seat.shareDone()).isEqualTo(0.05);
    }

    @Test
    void theShareOfTwoSystemsGivesTheCostOfTheWholeWork() {
        AgentSeat seat = agent(10);
        seat.system("few").before("tiles").runAmortised(() -> 2, _ -> 0, (_, _, _) -> clock.addAndGet(4 * MS));
        addTiles(seat, _ -> 0);
        frame();

        assertThat(Math.round((double) seat.amortisedNanos() / seat.shareDone()))
                .isEqualTo(108 * MS);
    }

    @Test
    void withNoBlocksAllIsDone() {
        blocks = 0;
        AgentSeat seat = agent(0);
        addTiles(seat, _ -> 0);

        assertThat(frame()).isEmpty();
        assertThat(seat.shareDone()).isOne();
    }

    @Test
    void oneBlockIsDoneEvenInAFrameThatIsLate() {
        before = 50 * MS;
        addTilesWithADeadline();

        assertThat(frame()).hasSize(1);
    }

    @Test
    void itLeavesWhatTheRestOfTheFrameNeedsAndAMargin() {
        before = 2 * MS;
        after = 8 * MS;
        addTilesWithADeadline();

        // Of 20 ms, 2 are gone, the rest needs 8, and the margin is a quarter of that and a twentieth of the frame.
        assertThat(frame()).hasSize(7);
    }

    @Test
    void theFirstRunLeavesHalfTheFrame() {
        addTilesWithADeadline();

        assertThat(done).hasSize(10);
    }

    @Test
    void aSpikeEarlierInTheFrameCostsBlocksAndNotTheFrame() {
        after = 4 * MS;
        addTilesWithADeadline();
        before = 11 * MS;
        done.clear();

        assertThat(scheduler.step().workNanos()).isLessThan(20 * MS);
        assertThat(done).hasSize(3);
        before = 0;
        assertThat(frame()).hasSize(14);
    }

    @Test
    void aLoneSpikeInTheRestIsHeededForOneFrameAndASecondOneForASecond() {
        addTilesWithADeadline();
        List<Integer> sizes = new ArrayList<>();
        for (int frame = 0; frame < 70; frame++) {
            after = frame == 0 || frame == 5 ? 8 * MS : 0;
            sizes.add(frame().size());
        }

        assertThat(sizes.subList(0, 6)).containsExactly(19, 9, 19, 19, 19, 19);
        assertThat(sizes.subList(6, 61)).containsOnly(9);
        assertThat(sizes.subList(61, 70)).containsOnly(19);
    }

    @Test
    void theCallersWorkBeforeAndAfterTheFrameCounts() {
        addTilesWithADeadline();
        scheduler.addTimeAfterFrame(4 * MS);
        clock.addAndGet(1000 * MS);
        scheduler.addTimeBeforeFrame(3 * MS);

        assertThat(frame()).hasSize(11);
    }

    @Test
    void aLaterSystemOfTheSameStageIsPartOfTheRest() {
        addTilesWithADeadline();
        scheduler.system("next").in(Phase.UPDATE).after("tiles").runOnce((_, _) -> clock.addAndGet(8 * MS));
        frame();

        assertThat(frame()).hasSize(9);
    }

    @Test
    void aBlockThatIsNotExpectedToEndInTimeIsNotStarted() {
        blocks = 3;
        cost = tile -> tile == 2 ? 8 * MS : MS;
        addTilesWithADeadline();
        before = 12 * MS;

        assertThat(frame()).containsExactly(0, 1);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void noBlockWaitsLongerThanFourRunsForEachBlock(long seed) {
        int most = 12;
        Random random = new Random(seed);
        double[] odd = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0, -0.0};
        AgentSeat seat = agent(0);
        addTiles(seat, tile -> tile < 3 ? Double.NaN : odd[random.nextInt(odd.length)]);
        int[] waited = new int[most];
        for (int run = 0; run < 2000; run++) {
            blocks = random.nextInt(10) == 0 ? 1 + random.nextInt(most) : Math.min(blocks, most);
            seat.setBudgetMillis(random.nextInt(20) == 0 ? 3 : 0);
            List<Integer> turns = frame();
            Arrays.setAll(waited, tile -> tile >= blocks || turns.contains(tile) ? 0 : waited[tile] + 1);

            assertThat(turns).isNotEmpty().doesNotHaveDuplicates().allMatch(tile -> tile < blocks);
            assertThat(Arrays.stream(waited).max().orElseThrow()).isLessThan(4 * most);
        }
    }

    @Test
    void aSteadyStreamOfNewSignificantBlocksStarvesNoOldOne() {
        blocks = 5;
        addTiles(agent(0), tile -> tile);
        List<Integer> turns = new ArrayList<>();
        for (int run = 0; run < 20; run++, blocks++) {
            turns.addAll(frame());
        }

        assertThat(turns).contains(0, 1, 2, 3, 4);
    }

    @Test
    void blocksOfRowsAreDoneByTheirSignificanceAndLeaveTheHashAlone() {
        List<Entity> entities = spawn(8 * BLOCK);
        entities.forEach(entity -> world.add(entity, new Glow(0)));
        AgentSeat seat = agent(2);
        scheduler.step();
        var start = world.snapshot();
        seat.system("shine")
                .reads(Heat.class)
                .writes(Glow.class)
                .runAmortised(block -> block.read(HeatColumn.TYPE).value(block.start()), (_, block) -> {
                    GlowColumn glow = block.write(GlowColumn.TYPE);
                    for (int row = block.start(); row < block.end(); row++) {
                        glow.value(row, 1);
                    }
                    clock.addAndGet(MS);
                });
        scheduler.step();
        long hash = world.stateHash();

        assertThat(entities.stream()
                        .filter(entity -> world.get(entity, Glow.class).value() == 1))
                .containsExactlyElementsOf(entities.subList(6 * BLOCK, 8 * BLOCK));
        world.restore(start);
        seat.setBudgetMillis(100);
        scheduler.step();
        assertThat(world.stateHash()).isEqualTo(hash);
    }

    record Misuse(String words, UnaryOperator<SystemBuilder> declaration) {}

    static Stream<Misuse> misuses() {
        return Stream.of(
                new Misuse("writes Heat", system -> system.writes(Heat.class)),
                new Misuse("writes Heat", system -> system.mayWrite(Heat.class)),
                new Misuse("fixed steps", system -> system.in(Phase.SIMULATE)),
                new Misuse("Drop parallel()", SystemBuilder::parallel),
                new Misuse("Drop the filter", system -> system.changed(Heat.class)));
    }

    @ParameterizedTest
    @MethodSource("misuses")
    void aDeclarationThatTimingWouldSpoilIsRefusedByName(Misuse misuse) {
        SystemBuilder system =
                misuse.declaration().apply(scheduler.system("shine").in(Phase.UPDATE));

        assertThatThrownBy(() -> system.runAmortised(_ -> 0, (_, _) -> {}))
                .hasMessageContainingAll("\"shine\" is amortised", misuse.words());
        assertThatThrownBy(() -> system.runAmortised(() -> 1, _ -> 0, (_, _, _) -> {}))
                .hasMessageContainingAll("\"shine\" is amortised", misuse.words());
    }

    @Test
    void aReductionIsRefused() {
        SystemBuilder system = scheduler.system("sum").in(Phase.UPDATE).reduces(scheduler.reduction(0, Double::sum));

        assertThatThrownBy(() -> system.runAmortised(_ -> 0, (_, _) -> {}))
                .hasMessageContainingAll("\"sum\" is amortised", "reduction");
    }

    @Test
    void aPhaseBesideTheFixedOneIsRefused() {
        SystemBuilder system = scheduler.system("late").in(scheduler.addPhaseAfter(Phase.SIMULATE, "settle"));

        assertThatThrownBy(() -> system.runAmortised(_ -> 0, (_, _) -> {}))
                .hasMessageContainingAll("\"late\" is amortised", "fixed steps");
    }

    @Test
    void itHasNoCommands() {
        scheduler
                .system("emit")
                .in(Phase.UPDATE)
                .runAmortised(() -> 1, _ -> 0, (_, scope, _) -> scope.commands().spawn(new Heat(0)));
        scheduler.step();

        assertThat(takeFailure()).hasMessageContainingAll("\"emit\" is amortised", "no commands");
        assertThat(world.entityCount()).isZero();
    }

    @Test
    void itCannotAdvanceAnEventReader() {
        EventReader<Ping, PingColumn> pings = world.reader("pings", PingColumn.TYPE);
        scheduler.system("listen").in(Phase.UPDATE).runAmortised(() -> 1, _ -> 0, (_, _, _) -> pings.next());
        scheduler.step();

        assertThat(takeFailure()).hasMessageContaining("\"listen\" is amortised and advances");
    }

    @Test
    void aBlockThatThrowsStopsNeitherTheOtherBlocksNorTheSimulation() {
        blocks = 3;
        cost = tile -> 1 / tile;
        addTiles(scheduler, _ -> 0);
        scheduler.system("score").in(Phase.UPDATE).after("tiles").runOnce(logging("score"));

        assertThat(frame()).containsExactly(0, 1, 2);
        assertThat(takeFailure()).hasCauseInstanceOf(ArithmeticException.class);
        assertThat(log).containsExactly("score");
    }

    @Test
    void aBlockWhoseSignificanceThrowsComesLast() {
        blocks = 3;
        addTiles(scheduler, tile -> Math.floorDiv(2, tile));

        assertThat(frame()).containsExactly(1, 2, 0);
        assertThat(takeFailure()).hasCauseInstanceOf(ArithmeticException.class);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, Integer.MAX_VALUE})
    void anImpossibleNumberOfBlocksFailsTheSystem(int count) {
        blocks = count;
        addTiles(scheduler, _ -> 0);

        assertThat(frame()).isEmpty();
        assertThat(takeFailure()).hasMessageContainingAll("tiles", "blocks, not " + count);
    }
}
