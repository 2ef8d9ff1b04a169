package khora.dcc.simulator;

import static khora.dcc.capture.CaptureFormat.MAX_FRAMES;
import static khora.dcc.capture.CaptureFormat.MAX_MILLIS;
import static khora.dcc.capture.CaptureFormat.MAX_SECONDS;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import khora.api.control.Metric;
import khora.dcc.arbitration.Makespan;
import khora.dcc.capture.CaptureFormat;
import khora.dcc.capture.CaptureTable;
import khora.dcc.capture.Column.Kind;
import khora.formats.Decimals;
import khora.formats.toml.TomlText;
import khora.formats.toml.TomlValue;
import org.jspecify.annotations.Nullable;

/** A script of costs and events, in the TOML format that {@code docs/simulator.md} describes. Immutable. */
public final class Scenario {
    /** The limit on a number that may be of any size. Sums and differences of two such numbers stay finite. */
    static final double ANY = 1e100;

    private static final int MAX_AGENTS = 1000;

    /** How far a scenario may run beyond its data, which rounding alone can make it do. */
    private static final double SLACK_SECONDS = 0.5;

    final double seconds;
    final long seed;
    final double noise;
    /** The time that a GPU works after a frame, as a share of the agents' time. */
    final Curve gpuShare;

    final int workers;

    /** It is 0 if a frame's cost does not depend on how late it is. */
    final int stepsPerSecond;

    final double hostStepShare;
    final List<ScriptedAgent> agents = new ArrayList<>();
    final Makespan makespan;
    final List<ScriptedEvent> events;
    final Map<Metric, Curve> readings = new HashMap<>();
    final @Nullable ThermalModel thermal;
    final CapturedLoad capture;
    private final double fps;
    private final Curve hostMs;
    private final @Nullable Curve entities;
    private final @Nullable Path dataFile;

    private Scenario(TomlValue file, Path location) {
        file.withKeys(
                "seconds",
                "fps",
                "seed",
                "host_ms",
                "noise",
                "entities",
                "agents",
                "events",
                "gpu_share",
                "workers",
                "steps_per_second",
                "host_step_share",
                "readings",
                "thermal",
                "data",
                "frames");
        seconds = file.require("seconds").number(0.001, MAX_SECONDS);
        fps = file.find("fps")
                .map(value -> value.number(1, CaptureFormat.MAX_FPS))
                .orElse(60.0);
        if (seconds * fps > MAX_FRAMES) {
            throw file.require("seconds").bad("times fps must be at most " + MAX_FRAMES + " frames");
        }
        seed = file.find("seed").map(TomlValue::whole).orElse(1L);
        noise = file.find("noise").map(value -> value.number(0, 1)).orElse(0.0);
        hostMs =
                file.find("host_ms").map(value -> Curve.read(value, MAX_MILLIS)).orElse(Curve.constant(0));
        entities = file.find("entities")
                .map(value -> Curve.read(value, Integer.MAX_VALUE))
                .orElse(null);
        gpuShare = file.find("gpu_share")
                .map(value -> Curve.read(value, CaptureFormat.MAX_FACTOR))
                .orElse(Curve.constant(0));
        workers = file.find("workers").map(value -> whole(value, 1, 1 << 16)).orElse(1);
        stepsPerSecond = file.find("steps_per_second")
                .map(value -> whole(value, 1, 100_000))
                .orElse(0);
        hostStepShare =
                file.find("host_step_share").map(value -> value.number(0, 1)).orElse(0.0);
        readAgents(file.find("agents").map(TomlValue::list).orElse(List.of()));
        makespan = new Makespan(overlaps(agents), workers);
        events = file.find("events").map(TomlValue::list).orElse(List.of()).stream()
                .map(ScriptedEvent::read)
                .sorted(Comparator.comparingDouble(ScriptedEvent::seconds))
                .toList();
        for (TomlValue metric : file.find("readings").map(TomlValue::entries).orElse(List.of())) {
            readings.put(new Metric(metric.key()), Curve.read(metric, Curve.Axis.SECONDS, -ANY, ANY));
        }
        thermal = file.find("thermal").map(ThermalModel::read).orElse(null);
        dataFile = file.find("data").map(name -> beside(location, name)).orElse(null);
        capture = new CapturedLoad(
                readData(file), new CapturedLoad.Setting(agents, makespan, fps, stepsPerSecond, hostStepShare));
        if (!capture.isEmpty()) {
            checkLength(file.require("seconds"));
        }
    }

    static int whole(TomlValue value, int least, int most) {
        long number = value.whole();
        if (number < least || number > most) {
            throw value.mustBe("a whole number from " + least + " to " + most);
        }
        return (int) number;
    }

    private void readAgents(List<TomlValue> tables) {
        Set<String> names = new HashSet<>();
        for (TomlValue table : tables) {
            ScriptedAgent agent = ScriptedAgent.read(table);
            if (!names.add(agent.name())) {
                throw table.require("name").bad("is that of an earlier agent");
            }
            if (agents.size() == MAX_AGENTS) {
                throw table.bad("can have at most " + MAX_AGENTS + " entries");
            }
            agents.add(agent);
        }
        for (TomlValue table : tables) {
            for (TomlValue other : table.find("overlaps").map(TomlValue::list).orElse(List.of())) {
                if (!names.contains(other.text())) {
                    throw other.mustBe("the name of an agent");
                }
            }
        }
    }

    /** Returns, for each agent, the earlier ones that can be running at the same time. */
    static List<BitSet> overlaps(List<ScriptedAgent> inOrder) {
        List<BitSet> overlaps = new ArrayList<>();
        for (ScriptedAgent agent : inOrder) {
            BitSet earlier = new BitSet();
            IntStream.range(0, overlaps.size())
                    .filter(i -> agent.overlaps(inOrder.get(i)))
                    .forEach(earlier::set);
            overlaps.add(earlier);
        }
        return overlaps;
    }

    /** A scenario may come from anybody, so it cannot name a file in another folder. */
    private static Path beside(Path scenario, TomlValue name) {
        try {
            Path file = Path.of(name.text());
            if (file.equals(file.getFileName()) && !name.text().isEmpty()) {
                return scenario.resolveSibling(file);
            }
        } catch (InvalidPathException _) {
            throw name.mustBe("a name that a file can have");
        }
        throw name.mustBe("the name of a file beside the scenario, without a folder");
    }

    private CaptureTable readData(TomlValue file) {
        if (dataFile == null) {
            file.find("frames").ifPresent(frames -> {
                throw frames.bad(
                        "counts the rows of a data file, and the key data names none. The length is given as seconds");
            });
            return CaptureTable.EMPTY;
        }
        int frames = whole(
                file.require("frames"),
                1,
                Math.min(MAX_FRAMES, CaptureFormat.MAX_AGENT_FRAMES / Math.max(1, agents.size())));
        Map<String, Integer> counts = new HashMap<>();
        agents.forEach(agent -> counts.put(agent.name(), agent.captured().size()));
        return CaptureTable.read(dataFile, counts, frames);
    }

    private void checkLength(TomlValue length) {
        if (seconds > capture.seconds() + SLACK_SECONDS) {
            throw length.bad(
                    "is more than the " + Decimals.rounded(capture.seconds(), 1) + " that " + dataFile + " holds");
        }
        if (IntStream.range(0, capture.table.rows())
                .anyMatch(row -> seconds * capture.table.number(Kind.FPS.ofFrame(), row, fps) > MAX_FRAMES)) {
            throw length.bad("times the highest fps in " + dataFile + " must be at most " + MAX_FRAMES + " frames");
        }
    }

    /**
     * Reads a file, and the data file that it names.
     *
     * @throws IllegalArgumentException with the file, the line and the fix, if it is not a valid scenario
     */
    public static Scenario read(Path file) {
        return new Scenario(TomlText.read(file), file);
    }

    /**
     * Reads text. A data file that it names is looked for in the working folder.
     *
     * @throws IllegalArgumentException with the line and the fix, if it is not a valid scenario
     */
    public static Scenario parse(String toml) {
        return new Scenario(TomlText.parse("the scenario", toml), Path.of(""));
    }

    /** Returns the names of each agent's strategies, by the agent's name, in the order of the file. */
    public Map<String, List<String>> strategies() {
        Map<String, List<String>> names = new LinkedHashMap<>();
        agents.forEach(agent -> names.put(
                agent.name(),
                agent.strategies().stream().map(ScriptedStrategy::name).toList()));
        return names;
    }

    /** Returns the file that has the frames, if this is a capture. */
    public Optional<Path> dataFile() {
        return Optional.ofNullable(dataFile);
    }

    double fps(Moment moment) {
        return capture.table.number(Kind.FPS.ofFrame(), moment.row(), fps);
    }

    /**
     * Returns the host's time in a frame that is on time, without stalls. The scripted time adds to the captured one.
     */
    double hostMs(Moment moment) {
        double scripted = hostMs.at(moment.seconds());
        return capture.isEmpty() ? scripted : scripted + capture.host.load(moment) * capture.host.jitter(moment);
    }

    int entities(Moment moment) {
        return (int)
                (entities == null
                        ? capture.table.number(Kind.ENTITIES.ofFrame(), moment.row(), 1000)
                        : entities.at(moment.seconds()));
    }
}
