package khora.engine.replay;

import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import khora.api.agent.AgentProfile;
import khora.engine.agent.AgentCandidate;
import khora.engine.agent.AgentRegistry;
import khora.engine.plugin.BundleId;
import khora.engine.settings.AgentSettings;
import khora.engine.trace.TraceEntry;
import khora.engine.trace.TraceReader;
import khora.formats.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * What a trace needs in order to be replayed: its bundles and its numbers of frames and loads. Finding them reads the whole file
 * once, so damage is reported before the first frame.
 */
final class TraceManifest {
    private final Path file;
    private final Set<BundleId> bundles = new LinkedHashSet<>();

    /** For each recorded bundle, the present one that runs in its place. */
    private final Map<BundleId, BundleId> resolved = new HashMap<>();

    private List<BundleId> firstBundles = List.of();
    private AgentSettings.@Nullable Values firstSettings;
    private List<BundleId> stock = List.of();
    private long frames;
    private long loads;
    private TraceEntry.@Nullable Resume resume;

    TraceManifest(Path file) {
        this.file = file;
        try (TraceReader trace = new TraceReader(file)) {
            for (TraceEntry entry; (entry = trace.next()) != null; ) {
                if (entry instanceof TraceEntry.BundlesChanged changed) {
                    bundles.addAll(changed.bundles());
                    firstBundles = frames == 0 ? changed.bundles() : firstBundles;
                }
                if (entry instanceof TraceEntry.Resume found) {
                    if (resume != null || frames > 0 || loads == 0) {
                        throw new BadInputException(file
                                + " is damaged: it may resume once, between its starting save and its first frame.");
                    }
                    resume = found;
                }
                if (firstSettings == null && entry instanceof TraceEntry.SettingsChanged changed) {
                    firstSettings = changed.values();
                }
                frames += entry instanceof TraceEntry.Frame ? 1 : 0;
                loads += entry instanceof TraceEntry.Load ? 1 : 0;
            }
        }
        if (frames == 0) {
            throw new BadInputException(file + " holds no frame to replay.");
        }
    }

    /** Says whether the trace was begun while the game ran. */
    boolean resumes() {
        return resume != null;
    }

    /** Refuses another launch than that of a trace which resumes. In any other trace, the starting hash shows it. */
    void requireLaunch(TraceEntry.Launch launch) {
        if (resume != null && !resume.launch().equals(launch)) {
            throw new BadInputException(file + " was recorded with " + resume.launch() + ", and this run has " + launch
                    + ". Give it the same.");
        }
    }

    /** Returns the settings that the first agents read, unless the trace is too old to hold any. */
    Optional<AgentSettings.Values> firstSettings() {
        return Optional.ofNullable(firstSettings);
    }

    long loads() {
        return loads;
    }

    /** Returns the recorded bundles of the first frame. */
    List<BundleId> firstBundles() {
        return firstBundles;
    }

    long frames() {
        return frames;
    }

    /**
     * Matches each recorded bundle to a present one: the same bytes if possible, or else a rebuild with the same name
     * and version, or else the stock bundle of that name. Stock agents never change the state, so any release's will
     * do.
     */
    void resolve(List<BundleId> present, List<BundleId> stockBundles) {
        stock = stockBundles;
        for (BundleId bundle : bundles) {
            BundleId found = present.contains(bundle)
                    ? bundle
                    : present.stream()
                            .filter(other -> other.name().equals(bundle.name())
                                    && other.version().equals(bundle.version()))
                            .findFirst()
                            .or(() -> stock.stream()
                                    .filter(other -> other.name().equals(bundle.name()))
                                    .findFirst())
                            .orElseThrow(() -> agentMismatch("it needs the bundle " + bundle.name() + " "
                                    + bundle.version() + ". Put that in the plugin folder"));
            resolved.put(bundle, found);
        }
    }

    /**
     * Says which present bundles may run while these recorded ones do. A bundle that the trace never mentions always
     * may.
     */
    Predicate<BundleId> allowedWhileRunning(List<BundleId> recorded) {
        Set<BundleId> running = recorded.stream().map(resolved::get).collect(toSet());
        return bundle -> running.contains(bundle)
                || bundles.stream().noneMatch(other -> other.name().equals(bundle.name()));
    }

    /**
     * Refuses the agent of a bundle that the first frame was recorded without, since it would change the result. Before
     * that frame, the only recorded bundles that run are those that the game requires. A stock agent that is newer than the trace changes no state, and just stays out.
     */
    void requireNoPluginAgents(List<AgentCandidate> candidates) {
        requireNone(candidates.stream()
                .filter(candidate -> !candidate.offer().source().equals(AgentRegistry.GAME))
                .filter(candidate -> Stream.concat(firstBundles.stream(), stock.stream())
                        .noneMatch(
                                bundle -> bundle.name().equals(candidate.offer().source()))));
    }

    /**
     * Refuses an agent of the game whose lane kind was not recorded. Call it when the agents of the first frame have
     * joined.
     */
    void requireNoExtraGameAgents(AgentRegistry agents) {
        Set<String> kinds = agents.candidates().stream()
                .map(AgentCandidate::profile)
                .filter(profile -> agents.find(profile.name()).isPresent())
                .map(AgentProfile::laneKind)
                .collect(toSet());
        requireNone(agents.candidates().stream()
                .filter(candidate -> candidate.offer().source().equals(AgentRegistry.GAME)
                        && !kinds.contains(candidate.profile().laneKind())));
    }

    private void requireNone(Stream<AgentCandidate> extras) {
        extras.findFirst().ifPresent(extra -> {
            throw agentMismatch("it has no agent " + extra.profile().name() + ", which "
                    + extra.offer().source() + " adds here");
        });
    }

    BadInputException agentMismatch(String difference) {
        return new BadInputException(file + " was recorded with another set of agents: " + difference + ".");
    }
}
