package khora.engine.cost;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import khora.api.game.Game;
import khora.api.spi.AtomicFile;
import khora.api.spi.Notice;
import khora.dcc.ControlCore;
import khora.dcc.link.RememberedCosts;
import khora.engine.agent.AgentCandidate;
import khora.engine.plugin.PluginHost;
import khora.formats.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * Gives the DCC the costs that earlier runs measured, and stores this run's. A profile only saves the first second of
 * measuring, so no fault of its file is more than an alert. Any thread.
 */
public final class CostProfile {
    /** What an agent that has joined is, and the costs that it was given to start from, if any. */
    private record Joined(Origin origin, @Nullable RememberedCosts given) {}

    private final Path file;
    private final ControlCore control;
    private final String machine;
    private final @Nullable Game embeddedGame;
    private final @Nullable PluginHost plugins;
    private final Consumer<Notice> notices;

    /** By the agent's name, in the order of the file. */
    private final SequencedMap<String, CostProfileFile.Entry> entries = new LinkedHashMap<>();

    private final Map<String, Joined> joined = new TreeMap<>();
    private boolean leftAlone;

    /**
     * Reads the file, if there is one.
     *
     * @param machine a description from {@link Machine}
     * @param embeddedGame the game, if it is part of the program and not a jar
     */
    public CostProfile(
            Path file,
            ControlCore control,
            String machine,
            @Nullable Game embeddedGame,
            @Nullable PluginHost plugins,
            Consumer<Notice> notices) {
        this.file = file;
        this.control = control;
        this.machine = machine;
        this.embeddedGame = embeddedGame;
        this.plugins = plugins;
        this.notices = notices;
        if (mayReplace() && Files.exists(file)) {
            try {
                CostProfileFile.read(file).forEach(entry -> entries.putIfAbsent(entry.agent(), entry));
            } catch (BadInputException e) {
                alert("the cost profile is passed over, and will be written anew: " + e.getMessage());
            }
        }
    }

    /** Returns false, and says why the first time, if the path holds something that must be left alone. */
    private boolean mayReplace() {
        if (!leftAlone) {
            CostProfileFile.reasonToKeep(file).ifPresent(reason -> {
                leftAlone = true;
                alert(file + " " + reason
                        + ". It is left as it is, and no costs are kept. Delete it, or name another file");
            });
        }
        return !leftAlone;
    }

    /** Gives the DCC what is known of an agent that is about to join. Its code may have changed since it last did. */
    public synchronized void beforeJoin(AgentCandidate candidate) {
        String agent = candidate.profile().name();
        takeMeasurements(agent, control.rememberedCosts().get(agent));
        Origin origin = new Origin(
                machine,
                khoraVersion(),
                game(),
                codeOf(candidate.offer().service().getClass()));
        CostProfileFile.Entry known = entries.get(agent);
        RememberedCosts given = known == null
                ? null
                : new RememberedCosts(known.strategies(), known.origin().equals(origin));
        if (given != null) {
            control.remember(Map.of(agent, given));
        }
        joined.put(agent, new Joined(origin, given));
    }

    /**
     * Costs that were only handed on keep their origin, so that a hint does not become trusted without a measurement.
     */
    private void takeMeasurements(String agent, @Nullable RememberedCosts latest) {
        Joined run = joined.get(agent);
        if (run != null
                && latest != null
                && latest.trusted()
                && !latest.strategies().isEmpty()
                && !latest.equals(run.given())) {
            entries.putFirst(agent, new CostProfileFile.Entry(agent, run.origin(), latest.strategies()));
        }
    }

    private static String khoraVersion() {
        return moduleVersionOf(CostProfile.class).orElse(PluginHost.API_VERSION);
    }

    private String game() {
        if (embeddedGame != null) {
            return codeOf(embeddedGame.getClass());
        }
        return Optional.ofNullable(plugins)
                .flatMap(PluginHost::gameId)
                .map(id -> id.name() + " " + id.version())
                .orElse("");
    }

    private String codeOf(Class<?> type) {
        return Optional.ofNullable(plugins)
                .flatMap(host -> host.bundleOf(type))
                .map(id -> id.name() + " " + id.version() + " " + id.digest())
                .orElseGet(() -> type.getName()
                        + moduleVersionOf(type)
                                .or(() -> Optional.ofNullable(type.getPackage().getImplementationVersion()))
                                .map(version -> " " + version)
                                .orElse(""));
    }

    private static Optional<String> moduleVersionOf(Class<?> type) {
        return Optional.ofNullable(type.getModule().getDescriptor()).flatMap(ModuleDescriptor::rawVersion);
    }

    /** Writes this run's costs, and after them those of the agents that it did not measure. */
    public synchronized void save() {
        control.rememberedCosts().forEach(this::takeMeasurements);
        try {
            if (mayReplace()) {
                CostProfileFile.write(file, List.copyOf(entries.values()));
            }
        } catch (IOException e) {
            alert("the cost profile " + file + " was not written: " + AtomicFile.describe(e));
        }
    }

    private void alert(String reason) {
        notices.accept(Notice.of(Notice.Type.ALERT, "khora", reason));
    }
}
