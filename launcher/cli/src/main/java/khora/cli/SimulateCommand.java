package khora.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import khora.dcc.simulator.Outcome;
import khora.dcc.simulator.Scenario;
import khora.engine.EngineBuilder;
import khora.engine.Workbench;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code khora simulate}: runs a scenario in the DCC's simulator. */
@Command(
        name = "simulate",
        description = "Run the real DCC and real bundles against scripted costs on a virtual clock.",
        sortOptions = false)
final class SimulateCommand implements Callable<Integer> {
    @Parameters(paramLabel = "SCENARIO.toml", description = "The script of costs and events.")
    Path file = Path.of("");

    @Option(
            names = "--plugins",
            paramLabel = "DIR",
            description = "Bundles whose heuristics join the stock ones. Repeatable.")
    List<Path> plugins = new ArrayList<>();

    @Mixin
    SettingsOptions settings;

    @Option(names = "--report", paramLabel = "FILE.json", description = "Write the figures and every decision.")
    @Nullable
    Path report;

    @Option(names = "--csv", paramLabel = "FILE", description = "Write every frame.")
    @Nullable
    Path csv;

    @Option(names = "--plot", paramLabel = "FILE.svg", description = "Draw every frame.")
    @Nullable
    Path plot;

    @Override
    public Integer call() {
        Scenario scenario = read(file);
        OutputFiles outputs = new OutputFiles();
        outputs.protect("the scenario", file);
        outputs.protect("the scenario's data", scenario.dataFile().orElse(null));
        outputs.protect("--config", settings.config);
        outputs.check("--report", report);
        outputs.check("--csv", csv);
        outputs.check("--plot", plot);
        EngineBuilder builder = settings.engine();
        builder.plugins(plugins.stream()
                .map(folder -> OutputFiles.requireFolder("--plugins", folder))
                .toList());
        Outcome outcome;
        try (Workbench bench = builder.workbench()) {
            outcome = bench.simulator(scenario).run();
        }
        System.out.printf(
                Locale.ROOT,
                "missed frames        %.2f%%%nquality vs. oracle   %.2f%%%nswitches per minute  %.1f%n",
                100 * outcome.missedShare(),
                100 * outcome.qualityVsOracle(),
                outcome.switchesPerMinute());
        outcome.remarks().forEach(System.out::println);
        outcome.events().stream()
                .filter(event -> event.type().equals("plugin.quarantined"))
                .forEach(event -> Main.printMessage(event.subject() + " was quarantined: " + event.reason() + ".", 0));
        outputs.write(report, outcome::writeReport);
        outputs.write(csv, outcome::writeCsv);
        outputs.write(plot, outcome::writePlot);
        return outputs.anyFailed() ? CommandFailure.FAILED : 0;
    }

    static Scenario read(Path file) {
        try {
            return Scenario.read(file);
        } catch (IllegalArgumentException e) {
            throw new CommandFailure(CommandFailure.BAD_INPUT, String.valueOf(e.getMessage()));
        }
    }
}
