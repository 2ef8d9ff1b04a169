package khora.engine.replay;

import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import khora.dcc.toml.BadInput;
import khora.dcc.trace.Entry;
import khora.dcc.trace.TraceReader;
import khora.engine.agent.Applicant;
import khora.engine.agent.Roster;

/** Who takes part in a trace. Finding out reads the whole file once, so damage is met before the first frame. */
final class Cast {
    private final Path file;
    private final Set<Entry.Jar> jars = new LinkedHashSet<>();
    private final Set<String> gameAgents = new TreeSet<>();
    private final Set<String> firstGameAgents = new TreeSet<>();

    /** The jar that is here for each recorded one. */
    private final Map<Entry.Jar, Entry.Jar> standIns = new HashMap<>();

    long frames;

    Cast(Path file) {
        this.file = file;
        try (TraceReader trace = new TraceReader(file)) {
            for (Entry entry; (entry = trace.next()) != null; ) {
                if (entry instanceof Entry.Plugins plugins) {
                    jars.addAll(plugins.jars());
                } else if (entry instanceof Entry.Joined joined
                        && joined.source().equals(Roster.GAME)) {
                    (frames == 0 ? firstGameAgents : gameAgents).add(joined.agent());
                }
                frames += entry instanceof Entry.Ran ? 1 : 0;
            }
        }
        if (frames == 0) {
            throw new BadInput(file + " holds no frame to replay.");
        }
    }

    /** Finds each recorded jar: the very bytes if they are here, or else a rebuild of the same name and version. */
    void findAmong(List<Entry.Jar> here) {
        for (Entry.Jar jar : jars) {
            Entry.Jar found = here.contains(jar)
                    ? jar
                    : here.stream()
                            .filter(other -> other.name().equals(jar.name())
                                    && other.version().equals(jar.version()))
                            .findFirst()
                            .orElseThrow(() -> otherAgents("it needs the bundle " + jar.name() + " " + jar.version()
                                    + ". Put that in the plugin folder"));
            standIns.put(jar, found);
        }
    }

    /** Returns the jars that may run while the trace has these running. One that it never mentions always may. */
    Predicate<Entry.Jar> allowing(List<Entry.Jar> recorded) {
        Set<Entry.Jar> running = recorded.stream().map(standIns::get).collect(toSet());
        return jar -> running.contains(jar)
                || jars.stream().noneMatch(other -> other.name().equals(jar.name()));
    }

    /** Refuses agents that are here from the start, outside the recorded jars, unless they are the recorded ones. */
    void check(List<Applicant> present) {
        Set<String> missing = new TreeSet<>(firstGameAgents);
        Set<String> kinds = new HashSet<>();
        for (Applicant applicant : present) {
            String name = applicant.profile().name();
            boolean isGames = applicant.offer().source().equals(Roster.GAME);
            boolean wouldRun = kinds.add(applicant.profile().laneKind());
            if (!isGames || (!missing.remove(name) && !gameAgents.contains(name) && wouldRun && jars.isEmpty())) {
                throw otherAgents("it has no agent " + name + ", which "
                        + applicant.offer().source() + " adds here");
            }
        }
        if (!missing.isEmpty()) {
            throw otherAgents("it has " + String.join(" and ", missing) + ", which this game lacks");
        }
    }

    BadInput otherAgents(String difference) {
        return new BadInput(file + " was recorded with another set of agents: " + difference + ".");
    }
}
