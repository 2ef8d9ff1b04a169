package khora.bench;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import khora.bench.peers.PeerBenchmark;
import khora.bench.peers.Workload;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormat;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs the JMH benchmarks, with JMH's own output on standard error. Each round runs one fork of every contender in
 * turn, so that a busy period on the machine affects them all alike.
 */
final class JmhRunner {
    private static final OutputFormat LOG = OutputFormatFactory.createFormatInstance(System.err, VerboseMode.NORMAL);

    /**
     * Runs per iteration, for the cases that are measured over a fixed number of runs instead of a fixed time. Dominion
     * is one, because it fails after creating about a thousand worlds.
     */
    private static final int BATCH = 60;

    private static final int WARM_UPS = 4;

    private record Job(String name, String contender, int runsPerScore, Options options) {}

    private JmhRunner() {}

    /** Verifies and times the comparison with the peers. */
    static List<Result> compare(Predicate<String> wanted, int rounds) throws RunnerException {
        List<Job> jobs = new ArrayList<>();
        for (Workload workload : Workload.all()) {
            if (wanted.test(workload.name())) {
                workload.verify(workload.size());
                workload.contenders().keySet().forEach(contender -> jobs.add(job(workload, contender, rounds)));
            }
        }
        return run(jobs, rounds);
    }

    private static Job job(Workload workload, String contender, int rounds) {
        ChainedOptionsBuilder options = options(PeerBenchmark.class.getName() + ".run")
                // Cases that create a world in each run need two seconds of warm-up. A quick run settles for one.
                .warmupIterations(rounds == 1 ? WARM_UPS : 2 * WARM_UPS)
                .param("workload", workload.name())
                .param("contender", contender)
                .timeUnit(workload.unit())
                .operationsPerInvocation(workload.divisor());
        if (!workload.isGameplay()) {
            // Without these options, a contender that allocates would pay for the page faults of a growing heap.
            options.jvmArgsAppend("-Xms1g", "-XX:+AlwaysPreTouch", "-XX:+UseTransparentHugePages");
        }
        if (workload.evolves()
                || (contender.equals("dominion") && workload.name().endsWith("insert"))) {
            options.mode(Mode.SingleShotTime).warmupBatchSize(BATCH).measurementBatchSize(BATCH);
            return new Job(workload.name(), contender, BATCH, options.build());
        }
        return new Job(
                workload.name(), contender, 1, options.mode(Mode.AverageTime).build());
    }

    /** Times the benchmarks of Khora's own parts, whose methods are named CONTENDER_CASE. */
    static List<Result> parts(Predicate<String> wanted, int rounds) throws RunnerException {
        return run(
                BenchmarkList.defaultList().getAll(LOG, List.of()).stream()
                        .map(BenchmarkListEntry::getUsername)
                        .filter(method -> method.contains("_"))
                        .map(method -> {
                            String[] words = method.substring(method.lastIndexOf('.') + 1)
                                    .split("_", 2);
                            return new Job(
                                    words[1],
                                    words[0],
                                    1,
                                    options(method).mode(Mode.AverageTime).build());
                        })
                        .filter(job -> wanted.test(job.name()))
                        .sorted(Comparator.comparing(Job::name))
                        .toList(),
                rounds);
    }

    private static List<Result> run(List<Job> jobs, int rounds) throws RunnerException {
        Samples samples = new Samples();
        for (int round = 0; round < rounds; round++) {
            for (Job job : jobs) {
                RunResult run = new Runner(job.options(), LOG).runSingle();
                String unit = run.getPrimaryResult().getScoreUnit().replace("/op", "");
                for (IterationResult iteration : run.getAggregatedResult().getIterationResults()) {
                    samples.add(
                            job.name(),
                            job.contender(),
                            iteration.getPrimaryResult().getScore() / job.runsPerScore(),
                            unit);
                }
            }
        }
        return samples.results();
    }

    private static ChainedOptionsBuilder options(String method) {
        return new OptionsBuilder()
                .include(Pattern.quote(method) + "$")
                .forks(1)
                .warmupIterations(WARM_UPS)
                .warmupTime(TimeValue.milliseconds(250))
                .measurementIterations(4)
                .measurementTime(TimeValue.milliseconds(200))
                .shouldFailOnError(true);
    }
}
