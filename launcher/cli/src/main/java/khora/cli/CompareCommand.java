package khora.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import khora.cli.log.ControlCharacters;
import khora.dcc.simulator.Comparison;
import khora.dcc.simulator.Scenario;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code khora compare}: simulates a scenario without and with a change. */
@Command(
        name = "compare",
        description = "Simulate a scenario without and with a change, and say what got better and worse.",
        sortOptions = false)
final class CompareCommand implements Callable<Integer> {
    @Parameters(paramLabel = "SCENARIO.toml", description = "A script of costs and events, or a capture.")
    Path file = Path.of("");

    @Option(
            names = "--with",
            paramLabel = "FILE.jar",
            description = "A heuristic's bundle that the candidate gains. It replaces any of its name. Repeatable.")
    List<Path> with = new ArrayList<>();

    @Option(names = "--without", paramLabel = "NAME", description = "A bundle that the candidate loses. Repeatable.")
    List<String> without = new ArrayList<>();

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "A setting of the candidate alone. Repeatable.")
    List<String> assignments = new ArrayList<>();

    @Option(names = "--plugins", paramLabel = "DIR", description = "Bundles for both runs. Repeatable.")
    List<Path> plugins = new ArrayList<>();

    @Option(names = "--config", paramLabel = "FILE", description = "The settings file of both runs.")
    @Nullable
    Path config;

    @Option(names = "--report", paramLabel = "FILE.json", description = "Write the figures of both runs.")
    @Nullable
    Path report;

    @Option(names = "--plot", paramLabel = "FILE.svg", description = "Draw both runs.")
    @Nullable
    Path plot;

    @Override
    public Integer call() {
        Scenario scenario = SimulateCommand.read(file);
        if (with.isEmpty() && without.isEmpty() && assignments.isEmpty()) {
            throw new CommandFailure(
                    CommandFailure.BAD_INPUT,
                    "There is no change to compare. Give --with FILE.jar, --without NAME or --set KEY=VALUE.");
        }
        OutputFiles outputs = new OutputFiles();
        outputs.protect("the scenario", file);
        outputs.protect("the scenario's data", scenario.dataFile().orElse(null));
        outputs.protect("--config", config);
        for (Path jar : with) {
            String name = BundleJar.named("--with", jar).name();
            if (without.contains(name)) {
                throw new CommandFailure(
                        CommandFailure.BAD_INPUT,
                        "--with " + jar + " replaces " + name + " by itself. Leave out --without " + name + ".");
            }
            outputs.protect("--with", jar);
        }
        outputs.check("--report", report);
        outputs.check("--plot", plot);
        SettingsOptions shared = new SettingsOptions();
        shared.config = config;
        Comparison comparison = shared.engine()
                .plugins(plugins.stream()
                        .map(folder -> OutputFiles.requireFolder("--plugins", folder))
                        .toList())
                .compare(scenario, with, without, assignments);
        comparison.summary().forEach(line -> System.out.println(ControlCharacters.escape(line)));
        comparison.failures().forEach(failure -> Main.printMessage(failure, 0));
        outputs.write(report, comparison::writeReport);
        outputs.write(plot, comparison::writePlot);
        return outputs.anyFailed() ? CommandFailure.FAILED : 0;
    }
}
