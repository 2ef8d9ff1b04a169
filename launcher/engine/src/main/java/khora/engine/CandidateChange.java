package khora.engine;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import khora.dcc.simulator.Comparison;
import khora.dcc.simulator.Scenario;
import khora.dcc.simulator.Simulator;
import khora.engine.settings.SettingsStore;
import khora.formats.BadInputException;
import khora.formats.SpellingSuggester;
import khora.formats.toml.TomlText;

/** What the candidate of a comparison has that its baseline does not. See {@link EngineBuilder#compare}. */
record CandidateChange(List<Path> with, List<String> without, List<String> assignments) {
    private static final Pattern SIMULATED_KEYS =
            Pattern.compile("\\W*(agents|plugins|dcc\\W+(rate_hz|multiplier_floor))\\b");

    /**
     * Each side gets a framework of its own, so no heuristic carries state from one run into the other. Both are
     * checked before either runs, because a long scenario takes a while.
     */
    Comparison compare(EngineBuilder builder, Scenario scenario) {
        try (Workbench baseline = builder.workbench()) {
            without.forEach(name -> requireAmong(name, baseline.bundlesWithHeuristics()));
            List<String> changed = Stream.concat(
                            assignments.stream(),
                            without.stream().map(name -> "plugins." + TomlText.quoted(name) + ".enabled=false"))
                    .toList();
            try (Workbench candidate = builder.workbench(with, changed)) {
                SettingsStore.requireEffect(assignments, candidate.schema(scenario));
                assignments.forEach(CandidateChange::requireSimulated);
                Simulator before = baseline.simulator(scenario);
                Simulator after = candidate.simulator(scenario);
                return Comparison.of(before.run(), after.run());
            }
        } catch (BadInputException e) {
            throw EngineException.translate(e);
        }
    }

    private static void requireSimulated(String assignment) {
        if (!SIMULATED_KEYS.matcher(assignment).lookingAt()) {
            throw new BadInputException(
                    "--set " + assignment + " would change nothing: the simulator reads only agents.*, plugins.*,"
                            + " dcc.rate_hz and dcc.multiplier_floor. Rates and costs are in the scenario.");
        }
    }

    private static void requireAmong(String name, List<String> bundles) {
        if (!bundles.contains(name)) {
            throw new BadInputException(
                    "No bundle " + name + " has a heuristic in the baseline, so it cannot be left out. "
                            + SpellingSuggester.nearest(name, bundles)
                                    .map(near -> "Did you mean " + near + "?")
                                    .orElse("Those that do are " + String.join(", ", bundles) + "."));
        }
    }
}
