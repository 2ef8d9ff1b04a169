package khora.bench;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormat;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs the JMH benchmarks, with JMH's own output on standard error. They run in rounds of one fork each, contenders side
 * by side, so that a busy spell on the machine falls on all alike.
 */
final class Timed {
    private static final int ROUNDS = 5;

    private Timed() {}

    static List<Result> run(Predicate<String> wanted, boolean quick) throws RunnerException {
        OutputFormat log = OutputFormatFactory.createFormatInstance(System.err, VerboseMode.NORMAL);
        List<String> methods = BenchmarkList.defaultList().getAll(log, List.of()).stream()
                .map(BenchmarkListEntry::getUsername)
                .filter(method -> wanted.test(parts(method)[1]))
                .sorted(Comparator.comparing(method -> parts(method)[1]))
                .toList();
        Map<String, List<Double>> samples = new HashMap<>();
        Map<String, String> units = new HashMap<>();
        for (int round = 0; round < (quick ? 1 : ROUNDS); round++) {
            for (String method : methods) {
                RunResult run = new Runner(options(method), log).runSingle();
                units.put(method, run.getPrimaryResult().getScoreUnit().replace("/op", ""));
                for (IterationResult iteration : run.getAggregatedResult().getIterationResults()) {
                    samples.computeIfAbsent(method, _ -> new ArrayList<>())
                            .add(iteration.getPrimaryResult().getScore());
                }
            }
        }
        List<Result> results = new ArrayList<>();
        samples.forEach((method, scores) ->
                results.add(Result.of(parts(method)[1], parts(method)[0], scores, units.getOrDefault(method, ""))));
        return results;
    }

    private static Options options(String method) {
        return new OptionsBuilder()
                .include(Pattern.quote(method) + "$")
                .mode(Mode.AverageTime)
                .forks(1)
                .warmupIterations(4)
                .warmupTime(TimeValue.milliseconds(250))
                .measurementIterations(4)
                .measurementTime(TimeValue.milliseconds(200))
                .shouldFailOnError(true)
                .build();
    }

    /** Returns the contender and the case. */
    private static String[] parts(String method) {
        return method.substring(method.lastIndexOf('.') + 1).split("_", 2);
    }
}
