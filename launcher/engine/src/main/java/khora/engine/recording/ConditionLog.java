package khora.engine.recording;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import khora.api.agent.Strategy;
import khora.api.control.AgentMode;
import khora.dcc.ControlCore;
import khora.dcc.PeriodicThread;
import khora.dcc.capture.CapturedFrame;
import khora.dcc.link.AgentLink;
import khora.dcc.link.AgentModeToml;
import khora.dcc.link.ControlSnapshot;
import khora.engine.control.ControlThreads;
import khora.formats.toml.TomlText;
import org.jspecify.annotations.Nullable;

/**
 * Records what changes more slowly than frames do: the readings, and each agent's quotes, mode and priority. Reading
 * those allocates, so a thread of its own does it, and stamps each change with the number of the next frame.
 */
final class ConditionLog {
    /** The DCC's default period, at which quotes can change. */
    private static final Duration PERIOD = Duration.ofMillis(50);

    /** The stamp that ends the file. */
    private static final long END = Long.MAX_VALUE;

    private record Conditions(Map<String, Double> readings, Map<String, CapturedFrame.Terms> terms) {}

    private final Path file;
    private final ControlThreads control;
    private final PeriodicThread thread;
    private final Map<String, Map<String, Strategy>> latestQuotes = new ConcurrentHashMap<>();
    private volatile List<AgentLink> agents = List.of();
    private volatile long nextFrame;
    private @Nullable DataOutputStream out;
    private @Nullable Conditions last;
    private @Nullable IOException failure;
    private boolean closed;

    ConditionLog(Path file, ControlThreads control) {
        this.file = file;
        this.control = control;
        thread = new PeriodicThread("khora-conditions", PERIOD, this::sample);
    }

    void setAgents(List<AgentLink> current) {
        agents = current;
    }

    void setNextFrame(long number) {
        nextFrame = number;
    }

    /**
     * Returns an agent's terms at present. The mode and the priority are the game's and the user's, before any advice.
     */
    CapturedFrame.Terms termsOf(AgentLink agent) {
        String name = agent.profile().name();
        ControlCore core = control.core();
        Map<String, CapturedFrame.Quote> quotes = new LinkedHashMap<>();
        quotesOf(agent).forEach(quote -> quotes.put(quote.name(), CapturedFrame.Quote.of(quote)));
        double priority = core.hints()
                .priorities()
                .getOrDefault(
                        name,
                        core.settings()
                                .priorities()
                                .getOrDefault(name, agent.profile().priority()));
        return new CapturedFrame.Terms(
                quotes, core.modeOf(name), priority, agent.reportedSize().orElse(-1));
    }

    private List<Strategy> quotesOf(AgentLink link) {
        return control.snapshot().agents().stream()
                .filter(agent -> agent.name().equals(link.profile().name())
                        && agent.source().equals(link.origin().source()))
                .findFirst()
                .map(agent -> agent.strategies().stream()
                        .map(ControlSnapshot.StrategyCost::quote)
                        .toList())
                .orElse(link.firstQuotes());
    }

    /** Returns the latest quote of each strategy that an agent has been seen to offer. Call it after {@link #close}. */
    Map<String, Strategy> latestQuotes(String agent) {
        return latestQuotes.getOrDefault(agent, Map.of());
    }

    private synchronized void sample() {
        if (closed || failure != null) {
            return;
        }
        Conditions now = new Conditions(new HashMap<>(), new HashMap<>());
        control.core().readings().forEach((metric, value) -> now.readings().put(metric.name(), value));
        for (AgentLink agent : agents) {
            String name = agent.profile().name();
            now.terms().put(name, termsOf(agent));
            quotesOf(agent)
                    .forEach(quote -> latestQuotes
                            .computeIfAbsent(name, _ -> new LinkedHashMap<>())
                            .put(quote.name(), quote));
        }
        try {
            if (!now.equals(last)) {
                write(last == null ? 0 : nextFrame, now);
                last = now;
            }
        } catch (IOException e) {
            failure = e;
        }
    }

    private DataOutputStream out() throws IOException {
        if (out == null) {
            out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));
        }
        return out;
    }

    private void write(long frame, Conditions conditions) throws IOException {
        DataOutputStream data = out();
        data.writeLong(frame);
        data.writeInt(conditions.readings().size());
        for (Map.Entry<String, Double> reading : conditions.readings().entrySet()) {
            data.writeUTF(reading.getKey());
            data.writeDouble(reading.getValue());
        }
        data.writeInt(conditions.terms().size());
        for (Map.Entry<String, CapturedFrame.Terms> agent : conditions.terms().entrySet()) {
            CapturedFrame.Terms terms = agent.getValue();
            data.writeUTF(agent.getKey());
            data.writeInt(terms.quotes().size());
            for (Map.Entry<String, CapturedFrame.Quote> quote : terms.quotes().entrySet()) {
                data.writeUTF(quote.getKey());
                data.writeDouble(quote.getValue().millis());
                data.writeDouble(quote.getValue().quality());
            }
            data.writeUTF(AgentModeToml.write(terms.mode()));
            data.writeDouble(terms.priority());
            data.writeInt(terms.size());
        }
    }

    /** Stops the thread and completes the file. */
    void close() throws IOException {
        thread.close();
        synchronized (this) {
            closed = true;
            try (DataOutputStream data = out()) {
                data.writeLong(END);
            }
            if (failure != null) {
                throw failure;
            }
        }
    }

    /** Opens the completed file. */
    Replay read() throws IOException {
        return new Replay(new DataInputStream(new BufferedInputStream(Files.newInputStream(file))));
    }

    /** The conditions of one frame after another. */
    static final class Replay implements Closeable {
        private final DataInputStream in;
        private final Map<String, CapturedFrame.Terms> terms = new HashMap<>();
        private final Map<String, AgentMode> parsedModes = new HashMap<>();
        private Map<String, Double> readings = Map.of();
        private long nextStamp;

        private Replay(DataInputStream in) throws IOException {
            this.in = in;
            nextStamp = in.readLong();
        }

        void advanceTo(long frame) {
            try {
                for (; nextStamp <= frame; nextStamp = in.readLong()) {
                    readings = new HashMap<>();
                    for (int left = in.readInt(); left > 0; left--) {
                        readings.put(in.readUTF(), in.readDouble());
                    }
                    for (int left = in.readInt(); left > 0; left--) {
                        terms.put(in.readUTF(), readTerms());
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private CapturedFrame.Terms readTerms() throws IOException {
            Map<String, CapturedFrame.Quote> quotes = new HashMap<>();
            for (int left = in.readInt(); left > 0; left--) {
                quotes.put(in.readUTF(), new CapturedFrame.Quote(in.readDouble(), in.readDouble()));
            }
            AgentMode mode = parsedModes.computeIfAbsent(
                    in.readUTF(),
                    text -> AgentModeToml.read(
                            TomlText.parse("a mode", "mode = " + text).require("mode")));
            return new CapturedFrame.Terms(quotes, mode, in.readDouble(), in.readInt());
        }

        Map<String, Double> readings() {
            return readings;
        }

        /** Returns an agent's latest terms, or the given ones if it has not been sampled yet. */
        CapturedFrame.Terms terms(String agent, CapturedFrame.Terms first) {
            return terms.getOrDefault(agent, first);
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
