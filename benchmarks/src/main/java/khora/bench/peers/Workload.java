package khora.bench.peers;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import khora.bench.peers.Gameplay.Churn;

/**
 * One case of the comparison with other libraries.
 *
 * @param size the number of entities
 * @param divisor how many reported operations one run consists of
 * @param contenders for each contender, the function that sets up its trial for a given size
 */
public record Workload(String name, int size, TimeUnit unit, int divisor, Map<String, IntFunction<Trial>> contenders) {
    private static final String GAMEPLAY = "play_";
    private static final int MILLION = 1_000_000;
    private static final int[] NONE = {};

    /** Returns the cases, in the order of the documentation. */
    public static List<Workload> all() {
        return List.of(
                micros("simple_iter", 10_000).peers(Contender::iterate).and("arrays", ArrayBaseline::iterate),
                millis("move_1m", MILLION)
                        .peers((on, n) -> on.move(n, NONE))
                        .and("arrays", n -> ArrayBaseline.move(n, NONE)),
                millis("move_1m_churned", MILLION)
                        .peers((on, n) -> on.move(n, half(n)))
                        .and("arrays", n -> ArrayBaseline.move(n, half(n))),
                millis("move_1m_tracked", MILLION)
                        .and("khora", KhoraContender::moveTracked)
                        .and("arrays", n -> ArrayBaseline.move(n, NONE)),
                millis("move_1m_crowded", MILLION)
                        .and("khora", ManySystems::move)
                        .and("arrays", n -> ArrayBaseline.move(n, NONE)),
                micros("frag_iter", 20).peers(Contender::fragments).and("arrays", ArrayBaseline::fragments),
                micros("heavy_compute", 1000).peers(Contender::invert).and("arrays", ArrayBaseline::invert),
                micros("heavy_compute_scalar", 1000)
                        .and("khora", KhoraContender::invertByAccessors)
                        .and("artemis", n -> new ArtemisContender().invert(n)),
                micros("simple_insert", 10_000).peers(Contender::insert),
                micros("batch_insert", 10_000).peers(Contender::insertBatch),
                micros("add_remove", 10_000).peers(Contender::addRemove),
                micros("bulk_add_remove", 10_000).peers(Contender::addRemoveBatch),
                new Workload("random_get", 100_000, TimeUnit.NANOSECONDS, 100_000, Map.of())
                        .peers((on, n) -> on.get(shuffled(n)))
                        .and("arrays", n -> ArrayBaseline.get(shuffled(n))),
                micros("schedule", 10_000).peers(Contender::schedule),
                millis("swarm_250k", 250_000).swarms(),
                millis("swarm_1m", MILLION).swarms(),
                micros("snapshot_restore", 100_000)
                        .and("khora", KhoraContender::snapshot)
                        .and("arrays", ArrayBaseline::snapshot),
                play("get_set", 100_000, Gameplay::getSet),
                play("by_entity", 100_000, Gameplay::byEntity).and("arrays", n -> new ArrayGameplay(n).byEntity()),
                play("chase", 100_000, Gameplay::chase).and("arrays", n -> new ArrayGameplay(n).chase()),
                play("add_remove_sparse", 10_000, (on, n) -> on.addRemove(n, Churn.SPARSE)),
                play("add_remove_table", 10_000, (on, n) -> on.addRemove(n, Churn.TABLE)),
                play("add_remove_watched", 10_000, (on, n) -> on.addRemove(n, Churn.WATCHED)),
                play("add_remove_object", 10_000, (on, n) -> on.addRemove(n, Churn.OBJECT)),
                play("status_sparse", 50_000, (on, n) -> on.statuses(n, Churn.SPARSE))
                        .and("arrays", n -> new ArrayGameplay(n).statuses()),
                play("status_table", 50_000, (on, n) -> on.statuses(n, Churn.TABLE)),
                play("respawn", 100_000, (on, n) -> on.respawn(n, false))
                        .and("arrays", n -> new ArrayGameplay(n).respawn()),
                play("respawn_commands", 100_000, (on, n) -> on.respawn(n, true)));
    }

    /** Returns the case with this name. */
    public static Workload named(String name) {
        return all().stream()
                .filter(workload -> workload.name.equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** Sets a contender up, at full size. */
    public Trial trial(String contender) {
        return requireNonNull(contenders.get(contender)).apply(size);
    }

    /**
     * Returns whether each run changes the work of the next, so that all contenders must be timed over the same runs.
     */
    public boolean evolves() {
        return name.startsWith("swarm");
    }

    /** Runs each contender with this many entities, and throws unless all end in the same state. */
    public void verify(int entities) {
        Map<String, Long> checksums = new TreeMap<>();
        contenders.forEach((contender, setUp) -> {
            Trial trial = setUp.apply(entities);
            // The number of runs is odd, because a second swap or inversion undoes the first. A swarm runs until its
            // first bullets have expired.
            for (int run = 0; run < (evolves() ? SwarmRules.BULLET_STEPS + 9 : 3); run++) {
                trial.operation().run();
            }
            checksums.put(contender, trial.checksum().getAsLong());
        });
        if (Set.copyOf(checksums.values()).size() != 1) {
            throw new IllegalStateException("The contenders of " + name + " end in different states: " + checksums);
        }
    }

    private static Workload micros(String name, int size) {
        return new Workload(name, size, TimeUnit.MICROSECONDS, 1, Map.of());
    }

    private static Workload play(String name, int size, BiFunction<Gameplay, Integer, Trial> setUp) {
        return micros(GAMEPLAY + name, size)
                .and("khora", n -> setUp.apply(new KhoraGameplay(), n))
                .and("artemis", n -> setUp.apply(new ArtemisGameplay(), n));
    }

    /** Says whether it is a case of {@link Gameplay}, which runs on a JVM without options, as a game would. */
    public boolean isGameplay() {
        return name.startsWith(GAMEPLAY);
    }

    private static Workload millis(String name, int size) {
        return new Workload(name, size, TimeUnit.MILLISECONDS, 1, Map.of());
    }

    Workload and(String contender, IntFunction<Trial> setUp) {
        Map<String, IntFunction<Trial>> more = new LinkedHashMap<>(contenders);
        more.put(contender, setUp);
        return new Workload(name, size, unit, divisor, more);
    }

    private Workload peers(BiFunction<Contender, Integer, Trial> setUp) {
        return and("khora", n -> setUp.apply(new KhoraContender(), n))
                .and("artemis", n -> setUp.apply(new ArtemisContender(), n))
                .and("dominion", n -> setUp.apply(new DominionContender(), n))
                .and("ashley", n -> setUp.apply(new AshleyContender(), n));
    }

    private Workload swarms() {
        return and("khora", n -> new KhoraSwarm(n).trial())
                .and("artemis", n -> new ArtemisSwarm(n).trial())
                .and("arrays", n -> new ArraySwarm(n).trial());
    }

    private static int[] shuffled(int count) {
        List<Integer> numbers =
                new ArrayList<>(IntStream.range(0, count).boxed().toList());
        Collections.shuffle(numbers, new SplittableRandom(1));
        return numbers.stream().mapToInt(Integer::intValue).toArray();
    }

    private static int[] half(int count) {
        return Arrays.copyOf(shuffled(count), count / 2);
    }
}
