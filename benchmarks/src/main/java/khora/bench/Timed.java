package khora.bench;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormat;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs the JMH benchmarks, with JMH's own output on standard error. */
final class Timed {
    private Timed() {}

    static List<Result> run(Predicate<String> wanted, boolean quick) throws RunnerException {
        OutputFormat log = OutputFormatFactory.createFormatInstance(System.err, VerboseMode.NORMAL);
        List<String> methods = BenchmarkList.defaultList().getAll(log, List.of()).stream()
                .map(BenchmarkListEntry::getUsername)
                .filter(method -> wanted.test(parts(method)[1]))
                .toList();
        if (methods.isEmpty()) {
            return List.of();
        }
        ChainedOptionsBuilder options = new OptionsBuilder()
                .mode(Mode.AverageTime)
                .forks(quick ? 1 : 3)
                .warmupIterations(3)
                .warmupTime(TimeValue.milliseconds(quick ? 300 : 500))
                .measurementIterations(5)
                .measurementTime(TimeValue.milliseconds(quick ? 200 : 400))
                .shouldFailOnError(true);
        methods.forEach(method -> options.include(Pattern.quote(method) + "$"));
        return new Runner(options.build(), log)
                .run().stream().map(Timed::result).toList();
    }

    private static Result result(RunResult run) {
        String[] parts = parts(run.getParams().getBenchmark());
        return new Result(
                parts[1],
                parts[0],
                run.getPrimaryResult().getScore(),
                run.getPrimaryResult().getScoreError(),
                run.getPrimaryResult().getScoreUnit().replace("/op", ""));
    }

    /** Returns the contender and the case. */
    private static String[] parts(String method) {
        return method.substring(method.lastIndexOf('.') + 1).split("_", 2);
    }
}
