package khora.engine;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import khora.api.agent.Workload;
import khora.api.control.Metric;
import khora.api.spi.Notice;
import khora.dcc.SensorPoller;
import khora.dcc.link.ControlSettings;
import khora.dcc.simulator.Scenario;
import khora.dcc.simulator.Simulator;
import khora.engine.extension.SettingsSchemas;
import khora.engine.plugin.Plugin;
import khora.engine.plugin.PluginHost;
import khora.engine.plugin.PluginTarget;
import khora.engine.plugin.StockBundles;
import khora.engine.settings.EngineSetting;
import khora.engine.settings.SettingsSchema;
import khora.engine.settings.SettingsStore;
import khora.formats.BadInputException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Loads bundles and settings without a game and without running frames. Use it to run a simulation with the bundles'
 * heuristics, or to read their sensors.
 */
public final class Workbench implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Workbench.class);

    /** A sensor that takes longer than this for one reading is left out of the result. */
    private static final Duration SENSOR_TIMEOUT = Duration.ofSeconds(5);

    private final List<Plugin> running = new ArrayList<>();
    private final SettingsStore settings;
    private final PluginHost host;

    /** With no world or frame to join, a plugin takes effect just by being listed. */
    private final class PluginList implements PluginTarget {
        @Override
        public void swap(List<Plugin> leaving, List<Plugin> joining, List<Notice> notices) {
            running.removeAll(leaving);
            running.addAll(joining);
        }

        @Override
        public Workload workload() {
            return () -> 0;
        }
    }

    /** Each of {@code trialJars} must run and offer a heuristic. It replaces any bundle of its name. */
    Workbench(
            @Nullable Path config,
            List<String> assignments,
            Consumer<String> logLevel,
            List<String> sharedPackages,
            @Nullable Path stockBundles,
            List<Path> plugins,
            List<Path> trialJars,
            Duration bundleTimeout) {
        try {
            settings = new SettingsStore(config, assignments);
            logLevel.accept(settings.current().get(EngineSetting.LOG_LEVEL));
            host = new PluginHost(new PluginList(), settings, sharedPackages, bundleTimeout, Workbench::warn);
        } catch (IOException | BadInputException e) {
            throw EngineException.translate(e);
        }
        try {
            host.open(new StockBundles(stockBundles), plugins);
            for (Path jar : trialJars) {
                requireAccepted(jar, host.addForCheck(jar));
            }
            host.update();
            trialJars.forEach(this::requireHeuristic);
        } catch (InterruptedException | BadInputException e) {
            host.close();
            throw EngineException.translate(e);
        }
    }

    private static void requireAccepted(Path jar, Optional<String> refusal) {
        if (refusal.isPresent()) {
            throw new BadInputException(jar + " is refused: " + refusal.get() + ".");
        }
    }

    private void requireHeuristic(Path jar) {
        requireAccepted(jar, host.refusalOf(jar));
        Plugin plugin = running.stream()
                .filter(other -> host.isFrom(other, jar))
                .findFirst()
                .orElseThrow(
                        () -> new BadInputException(jar + " has the symbolic name of a later jar. Try one at a time."));
        if (plugin.heuristics().isEmpty()) {
            String waiting = host.statuses().stream()
                    .filter(status -> status.name().equals(plugin.name())
                            && status.state().equals("waiting"))
                    .map(status -> " It is waiting: " + status.reason() + ".")
                    .findFirst()
                    .orElse("");
            throw new BadInputException(
                    jar + " offers no heuristic, and the simulator runs nothing else of a bundle." + waiting);
        }
    }

    /** Returns the names of the running bundles that offer a heuristic, in alphabetical order. */
    List<String> bundlesWithHeuristics() {
        return running.stream()
                .filter(plugin -> !plugin.heuristics().isEmpty())
                .map(Plugin::name)
                .sorted()
                .toList();
    }

    /** Returns what settings may name: the bundles and the scenario's agents. */
    SettingsSchema schema(Scenario scenario) {
        SettingsSchema loaded = SettingsSchemas.of(host.bundles(), running, List.of(), Set.of());
        return new SettingsSchema(loaded.bundles(), loaded.settings(), scenario.strategies(), Set.of());
    }

    private static void warn(Notice notice) {
        LOG.warn("{} {}: {}", notice.type(), requireNonNullElse(notice.file(), notice.subject()), notice.reason());
    }

    /**
     * Returns a simulator with the bundles' heuristics and the settings.
     *
     * @throws EngineException if the settings do not suit the bundles or the scenario's agents
     */
    public Simulator simulator(Scenario scenario) {
        try {
            settings.validate(schema(scenario));
        } catch (BadInputException e) {
            throw EngineException.translate(e);
        }
        ControlSettings control = settings.current().controlSettings(OptionalDouble.empty());
        Simulator simulator = Simulator.of(scenario)
                .ticksPerSecond(settings.current().get(EngineSetting.DCC_RATE))
                .multiplierFloor(control.multiplierFloor());
        control.modes().forEach(simulator::mode);
        control.priorities().forEach(simulator::priority);
        running.stream()
                .flatMap(plugin -> plugin.heuristics().stream())
                .forEach(heuristic ->
                        simulator.heuristic(heuristic.source(), heuristic.service(), heuristic.settings()));
        return simulator;
    }

    /** Reads every sensor once. They look for {@code sys} and {@code proc} under the given folder. */
    public Map<Metric, Double> readSensors(Path root) {
        try (SensorPoller poller = new SensorPoller(root, SENSOR_TIMEOUT, Workbench::warn, (_, _) -> {})) {
            poller.setSensors(running.stream()
                    .flatMap(plugin -> plugin.sensors().stream())
                    .toList());
            return poller.poll(0);
        }
    }

    @Override
    public void close() {
        host.close();
    }
}
