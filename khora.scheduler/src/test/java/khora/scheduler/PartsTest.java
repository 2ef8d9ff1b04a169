package khora.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import khora.api.ecs.Entity;
import khora.api.schedule.Reduction;
import khora.scheduler.Components.Charge;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Systems that run in numbered parts. */
class PartsTest extends SchedulerFixture {
    private static final int PARTS = 37;

    private List<Integer> chargesInRowOrder() {
        List<Integer> charges = new ArrayList<>();
        world.query().reads(Charge.class).build().each(Charge.class, (_, charge) -> charges.add(charge.value()));
        return charges;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void eachPartRunsOnceAndTheirNumberMayChange(int workers) {
        useWorkers(workers);
        AtomicInteger parts = new AtomicInteger();
        AtomicIntegerArray runs = new AtomicIntegerArray(PARTS);
        scheduler.system("count").runInParts(parts::get, (_, _, part) -> runs.incrementAndGet(part));

        for (int count : new int[] {0, 1, PARTS, 3}) {
            parts.set(count);
            scheduler.step();
        }

        assertThat(numbers(PARTS, runs::get)).isEqualTo(numbers(PARTS, part -> part == 0 ? 3 : part < 3 ? 2 : 1));
    }

    @Test
    void workersShareTheParts() {
        useWorkers(2);
        Rendezvous both = new Rendezvous(2);
        scheduler.system("meet").runInParts(() -> 2, (_, _, _) -> both.arrive());

        scheduler.step();

        assertThat(both.threads()).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void commandsAndSumsCountInTheOrderOfThePartsAndAFailedPartHasNone(int workers) {
        useWorkers(workers);
        Reduction sum = scheduler.reduction(0, Double::sum);
        scheduler.system("spawn").reduces(sum).runInParts(() -> PARTS, (_, scope, part) -> {
            scope.commands().spawn(new Charge(part));
            sum.add(scope, 1.0 / (part + 1));
            if (part % 10 == 4) {
                throw new IllegalStateException("part " + part);
            }
        });

        scheduler.step();

        List<Integer> kept =
                IntStream.range(0, PARTS).filter(part -> part % 10 != 4).boxed().toList();
        assertThat(chargesInRowOrder()).isEqualTo(kept);
        assertThat(sum.result())
                .isEqualTo(kept.stream().mapToDouble(part -> 1.0 / (part + 1)).reduce(0, Double::sum));
        assertThat(takeFailure()).hasRootCauseMessage("part 4");
    }

    @Test
    void partsMayReadWhatTheyDeclare() {
        useWorkers(2);
        List<Entity> entities = spawn(PARTS);
        int[] read = new int[PARTS];
        scheduler
                .system("read")
                .mayRead(Charge.class)
                .runInParts(
                        () -> PARTS,
                        (_, scope, part) -> read[part] =
                                scope.get(entities.get(part), Charge.class).value());

        scheduler.step();

        assertThat(read).containsExactly(IntStream.range(0, PARTS).toArray());
    }

    @Test
    void writingAComponentIsRefusedWhenTheSystemIsAdded() {
        assertThatThrownBy(() -> scheduler.system("heat").mayWrite(Charge.class).runInParts(() -> 2, (_, _, _) -> {}))
                .hasMessageContainingAll("\"heat\"", "cannot write components", "commands");
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, (1 << 20) + 1})
    void anImpossibleNumberOfPartsFailsTheRun(int parts) {
        scheduler.system("odd").runInParts(() -> parts, (_, _, _) -> log.add("ran"));

        assertThat(stepLog()).isEmpty();
        assertThat(takeFailure()).rootCause().hasMessageContaining("parts, not " + parts);
    }
}
