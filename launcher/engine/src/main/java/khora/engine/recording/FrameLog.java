package khora.engine.recording;

import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.stream.Stream;
import khora.api.agent.AgentProfile;
import khora.api.agent.Strategy;
import khora.dcc.capture.Activity;
import khora.dcc.capture.CapturedFrame;
import khora.dcc.capture.CapturedRun;
import khora.dcc.link.AgentLink;
import khora.engine.agent.AgentRegistry;
import khora.engine.agent.RunningAgent;
import khora.engine.control.ControlThreads;
import khora.engine.ending.TemporaryFolder;
import khora.engine.frame.FrameStats;
import khora.formats.AsyncFileWriter;
import khora.formats.timeline.Timeline;
import khora.scheduler.AgentSeat;
import khora.scheduler.Scheduler;

/**
 * Records every frame's measurements for the CSV, the plot and a capture. They go to a temporary file, so a long run
 * needs no more memory. What changes seldom is left to a {@link ConditionLog}.
 *
 * <p>The file has a line of integers for each frame, which {@link #add} writes and {@link Parser} reads. Names are
 * written as indices, and fractions as their bits, so that a steady frame allocates nothing.
 *
 * <p>The frame thread adds frames. Any thread may finish the log, after which further frames are ignored.
 */
public final class FrameLog {
    /** A frame, with what a timeline needs and a capture does not. */
    private record Entry(double seconds, double multiplier, CapturedFrame frame) {}

    /** What is known of an agent of one name, over all the times that it joined. It holds nothing of a plugin's. */
    private static final class KnownAgent {
        final int index;
        final Map<String, Strategy> strategies = new LinkedHashMap<>();
        final Set<String> overlaps = new HashSet<>();
        final CapturedFrame.Terms firstTerms;
        AgentProfile profile;
        int place;

        KnownAgent(int index, AgentProfile profile, CapturedFrame.Terms firstTerms) {
            this.index = index;
            this.profile = profile;
            this.firstTerms = firstTerms;
        }
    }

    /**
     * Where the measurements come from.
     *
     *
     */
    public record Sources(AgentRegistry agents, ControlThreads control, Scheduler scheduler) {}

    private static final List<Activity> ACTIVITIES = List.of(Activity.values());

    private final Sources sources;
    private final int workers;
    private final TemporaryFolder folder = new TemporaryFolder();
    private final Path file = folder.resolve("frames");
    private final AsyncFileWriter writer;
    private final ConditionLog conditions;
    private final StringBuilder line = new StringBuilder(1024);
    private final Map<String, KnownAgent> known = new LinkedHashMap<>();

    /** The names of strategies and of the game's modes, in the order of the indices that the lines use. */
    private final List<String> names = new ArrayList<>();

    private List<RunningAgent> running = List.of();
    private long frames;
    private long originNanos;
    private boolean followsTheClock;
    private boolean finished;

    FrameLog(Sources sources) throws IOException {
        this.sources = sources;
        workers = sources.scheduler().workers();
        try {
            writer = new AsyncFileWriter(file);
        } catch (IOException e) {
            folder.close();
            throw e;
        }
        conditions = new ConditionLog(folder.resolve("conditions"), sources.control());
    }

    synchronized void add(FrameStats frame) {
        if (finished) {
            return;
        }
        if (sources.agents().running() != running) {
            meet(sources.agents().running());
        }
        originNanos = frames == 0 ? frame.startNanos : originNanos;
        followsTheClock |= frame.elapsedNanos >= 0;
        line.setLength(0);
        line.append(frame.startNanos - originNanos);
        append(Double.doubleToRawLongBits(frame.multiplier));
        append(frame.workNanos);
        append(frame.stepNanos);
        append(frame.steps);
        append(frame.targetNanos);
        append(Double.doubleToRawLongBits(sources.control().core().baseFps()));
        append(frame.entities);
        append(frame.loading ? 1 : 0);
        append(frame.late ? 1 : 0);
        append(indexOf(sources.scheduler().mode()));
        for (int i = 0; i < running.size(); i++) {
            add(running.get(i));
        }
        writer.append(line.append('\n'));
        conditions.setNextFrame(++frames);
    }

    private void add(RunningAgent agent) {
        KnownAgent entry = requireNonNull(known.get(agent.name()));
        AgentSeat seat = agent.seat();
        entry.strategies.putIfAbsent(agent.budget().strategy(), agent.budget().quote());
        append(entry.index);
        append(ACTIVITIES.indexOf(seat.wasSkipped() ? Activity.SKIPPED : seat.ran() ? Activity.RAN : Activity.IDLE));
        append(indexOf(agent.budget().strategy()));
        append(Double.doubleToRawLongBits(agent.budget().level()));
        append(seat.nanos());
        append(seat.stepNanos());
        append(seat.amortisedNanos());
        append(Double.doubleToRawLongBits(seat.shareDone()));
    }

    private void append(long number) {
        line.append(' ').append(number);
    }

    private int indexOf(String name) {
        if (!names.contains(name)) {
            names.add(name);
        }
        return names.indexOf(name);
    }

    /** Notes the agents after some have joined or left. */
    private void meet(List<RunningAgent> agents) {
        running = agents;
        conditions.setAgents(agents.stream().map(RunningAgent::link).toList());
        for (RunningAgent agent : agents) {
            AgentLink link = agent.link();
            KnownAgent entry = known.get(agent.name());
            if (entry == null) {
                entry = new KnownAgent(known.size(), link.profile(), conditions.termsOf(link));
                known.put(agent.name(), entry);
            }
            entry.profile = link.profile();
            entry.place = agent.seat().place();
            for (Strategy quote : link.firstQuotes()) {
                entry.strategies.put(quote.name(), quote);
            }
            for (RunningAgent other : agents) {
                if (other != agent && agent.seat().mayOverlap(other.seat())) {
                    entry.overlaps.add(other.name());
                }
            }
        }
    }

    /** Stops taking frames, without waiting for anything. */
    synchronized void stop() {
        finished = true;
        running = List.of();
        conditions.setAgents(List.of());
    }

    /** Ends the log. Its frames can then be read until {@link #discard} is called. */
    void finish() throws IOException {
        stop();
        try (writer) {
            conditions.close();
        }
        known.forEach((name, agent) -> agent.strategies.putAll(conditions.latestQuotes(name)));
    }

    Timeline timeline() {
        List<String> agents = List.copyOf(known.keySet());
        return new Timeline(agents, () -> entries().map(entry -> row(entry, agents)));
    }

    private Timeline.Row row(Entry entry, List<String> agents) {
        CapturedFrame frame = entry.frame();
        Timeline.Figures figures = new Timeline.Figures(new HashMap<>(), new HashMap<>(), frame.readings());
        List<String> strategies = new ArrayList<>(Collections.nCopies(agents.size(), ""));
        frame.agents().forEach((name, time) -> {
            KnownAgent agent = requireNonNull(known.get(name));
            strategies.set(agent.index, time.strategy());
            figures.millis().put(name, time.millis());
            if (requireNonNull(agent.strategies.get(time.strategy())).isContinuous()) {
                figures.levels().put(name, time.level());
            }
        });
        return new Timeline.Row(
                entry.seconds(), frame.targetMs(), frame.workMs(), entry.multiplier(), strategies, figures);
    }

    CapturedRun run() {
        return new CapturedRun(
                followsTheClock ? sources.scheduler().stepsPerSecond() : 0,
                workers,
                known.values().stream()
                        .sorted(Comparator.comparingInt(agent -> agent.place))
                        .map(agent -> new CapturedRun.Agent(
                                agent.profile, List.copyOf(agent.strategies.values()), agent.overlaps))
                        .toList(),
                () -> entries().map(Entry::frame));
    }

    /** A reader's lines are used because, unlike those of {@link Files#lines}, an interrupt does not close them. */
    private Stream<Entry> entries() {
        try {
            BufferedReader lines = Files.newBufferedReader(file);
            Parser parser = new Parser(conditions.read());
            return lines.lines().map(parser::parse).onClose(() -> {
                try (lines) {
                    parser.replay.close();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads the lines in order, and adds to each frame the conditions of its time. */
    private final class Parser {
        final ConditionLog.Replay replay;
        private final List<KnownAgent> agents = List.copyOf(known.values());
        private long frame;

        Parser(ConditionLog.Replay replay) {
            this.replay = replay;
        }

        Entry parse(String text) {
            replay.advanceTo(frame++);
            PrimitiveIterator.OfLong cells =
                    Stream.of(text.split(" ", -1)).mapToLong(Long::parseLong).iterator();
            return new Entry(
                    cells.nextLong() / 1e9,
                    Double.longBitsToDouble(cells.nextLong()),
                    new CapturedFrame(
                            cells.nextLong() / 1e6,
                            cells.nextLong() / 1e6,
                            (int) cells.nextLong(),
                            cells.nextLong() / 1e6,
                            Double.longBitsToDouble(cells.nextLong()),
                            (int) cells.nextLong(),
                            cells.nextLong() == 1,
                            cells.nextLong() == 1,
                            names.get((int) cells.nextLong()),
                            replay.readings(),
                            agentTimes(cells)));
        }

        private Map<String, CapturedFrame.AgentTime> agentTimes(PrimitiveIterator.OfLong cells) {
            Map<String, CapturedFrame.AgentTime> times = new LinkedHashMap<>();
            while (cells.hasNext()) {
                KnownAgent agent = agents.get((int) cells.nextLong());
                times.put(
                        agent.profile.name(),
                        new CapturedFrame.AgentTime(
                                ACTIVITIES.get((int) cells.nextLong()),
                                names.get((int) cells.nextLong()),
                                Double.longBitsToDouble(cells.nextLong()),
                                cells.nextLong() / 1e6,
                                cells.nextLong() / 1e6,
                                cells.nextLong() / 1e6,
                                Double.longBitsToDouble(cells.nextLong()),
                                replay.terms(agent.profile.name(), agent.firstTerms)));
            }
            return times;
        }
    }

    void discard() {
        folder.close();
    }
}
