package khora.bench;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import khora.api.spi.OutputFile;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;

/** The {@code khora bench} command. */
@Command(name = "khora bench", description = "Run the benchmarks. Lower is better.")
public final class Bench implements Callable<Integer> {
    private static final int BAD_INPUT = 2;

    @Option(
            names = "--quick",
            description = "One round instead of five and, without --only, just the comparison with the peers.")
    boolean quick;

    @Option(names = "--rounds", paramLabel = "N", description = "How often to run each case. Default: 5.")
    @Nullable
    Integer givenRounds;

    @Option(names = "--only", paramLabel = "REGEX", description = "Run the cases in whose name this is found.")
    Pattern only = Pattern.compile("");

    @Option(names = "--report", paramLabel = "FILE.json", description = "Write the results.")
    @Nullable
    Path report;

    @Option(
            names = "--baseline",
            paramLabel = "FOLDER",
            description = "Another installation, to run in turn in the launch_ and million_ cases.")
    @Nullable
    Path baseline;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private Bench() {}

    /** Runs the command. */
    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench())
                .setParameterExceptionHandler((e, _) -> refuse(
                        String.valueOf(e.getMessage()).lines().findFirst().orElse("")))
                .execute(arguments));
    }

    private static int refuse(String problem) {
        System.err.println("khora: " + problem);
        return BAD_INPUT;
    }

    @Override
    public Integer call() throws IOException, RunnerException, InterruptedException {
        Path folder = report == null ? null : report.toAbsolutePath().getParent();
        if (report != null && (folder == null || !Files.isDirectory(folder) || Files.isDirectory(report))) {
            return refuse("--report " + report + " cannot be written. Name a file in a folder that exists.");
        }
        if (baseline != null && !Files.isRegularFile(baseline.resolve("bin/khora"))) {
            return refuse("--baseline " + baseline
                    + " has no bin/khora. In a checkout that has been built, name launcher/cli/target/khora.");
        }
        if (givenRounds != null && givenRounds < 1) {
            return refuse("--rounds must be 1 or more, not " + givenRounds + ".");
        }
        int rounds = requireNonNullElse(givenRounds, quick ? 1 : 5);
        // A run with several results goes by the start of their names, as "history" does for "history_kept".
        Predicate<String> wanted = name -> Stream.of(name, name + "_").anyMatch(only.asPredicate());
        Predicate<String> wantedPart = quick && only.pattern().isEmpty() ? "bytes_per_entity"::equals : wanted;
        List<Result> results = new ArrayList<>(JmhRunner.compare(wanted, rounds));
        results.addAll(JmhRunner.parts(wantedPart, rounds));
        results.addAll(ResourceUsage.run(wantedPart, quick));
        results.addAll(GrowthMeasurements.run(wantedPart, rounds));
        results.addAll(GetSetMeasurements.run(wantedPart));
        results.addAll(LinkMeasurements.run(wantedPart, rounds));
        results.addAll(HistoryMeasurements.run(wantedPart, rounds));
        results.addAll(GridMeasurements.run(wantedPart, rounds));
        results.addAll(TileMapMeasurements.run(wantedPart, rounds));
        results.addAll(LaunchMeasurements.run(wantedPart, rounds, installations()));
        results.addAll(CrowdMeasurements.run(wantedPart, rounds, installations()));
        for (int thousands : new int[] {50, 250}) {
            if (Stream.of("plugin_drop_to_effect_", "plugin_missed_per_swap_")
                    .map(name -> name + thousands + "k")
                    .anyMatch(wantedPart)) {
                results.addAll(PluginSwapMeasurements.run(thousands, quick));
            }
        }
        if (wantedPart.test(GameReloadMeasurements.CASE)) {
            results.addAll(GameReloadMeasurements.run(quick));
        }
        results.addAll(RepackMeasurements.run(wantedPart, rounds));
        results.addAll(PrecompileMeasurements.run(wantedPart, rounds));
        results.addAll(AutosaveMeasurements.run(wantedPart, rounds));
        results.addAll(FrameTimingMeasurements.run(wantedPart, rounds));
        results.addAll(EntityPagingMeasurements.run(wantedPart, rounds));
        if (results.isEmpty()) {
            return refuse("--only " + only + " matches no case.");
        }
        results.sort(Comparator.comparing(Result::name).thenComparing(Result::contender));
        for (Result r : results) {
            System.out.printf(
                    Locale.ROOT,
                    "%-28s %-8s %12.3f +- %-9.3f %s%n",
                    r.name(),
                    r.contender(),
                    r.score(),
                    r.error(),
                    r.unit());
        }
        if (report != null) {
            OutputFile.write(report, toJson(results));
        }
        return 0;
    }

    private Map<String, Path> installations() {
        Map<String, Path> installations = new TreeMap<>(Map.of("khora", SwarmRun.home()));
        if (baseline != null) {
            installations.put("baseline", baseline);
        }
        return installations;
    }

    private static String toJson(List<Result> results) {
        ArrayNode list = JsonMapper.shared().createArrayNode();
        results.forEach(result -> list.addObject()
                .put("case", result.name())
                .put("contender", result.contender())
                .put("score", result.score())
                .put("error", result.error())
                .put("unit", result.unit()));
        return list.toPrettyString() + "\n";
    }
}
