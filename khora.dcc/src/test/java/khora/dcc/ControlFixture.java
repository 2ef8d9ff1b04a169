package khora.dcc;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import khora.api.agent.AgentProfile;
import khora.api.agent.Strategy;
import khora.api.control.AgentMode;
import khora.api.control.Heuristic;
import khora.api.settings.Settings;
import khora.api.spi.Extension;
import khora.api.spi.Notice;
import khora.dcc.link.AgentLink;
import khora.dcc.link.AgentSchedule;
import khora.dcc.link.ControlSettings;
import khora.dcc.link.FrameSample;
import khora.dcc.link.GrantedBudget;

/** Drives a control core frame by frame at 60 Hz, with costs that no scenario file could express. */
final class ControlFixture implements AutoCloseable {
    static final double FRAME_MS = 1e3 / 60;

    /** An agent whose true cost is whatever the test says. */
    static final class FakeAgent {
        final AgentLink link;
        final Map<String, Integer> framesRun = new HashMap<>();
        final List<String> history = new ArrayList<>();
        ToDoubleFunction<Strategy> cost = Strategy::millis;
        GrantedBudget grant;
        final List<Double> levels = new ArrayList<>();

        /** Whether all its work is amortised, so that it stops when its budget is used. */
        boolean amortised;

        FakeAgent(AgentProfile profile, List<Strategy> quotes, AgentMode mode) {
            link = new AgentLink(
                    new Extension<>(profile.name(), 0, this, Settings.DEFAULTS), profile, _ -> quotes, quotes, mode);
            grant = link.firstGrant();
            history.add(grant.strategy());
        }

        String strategy() {
            return grant.strategy();
        }
    }

    final List<Notice> notices = new ArrayList<>();
    final ControlCore core =
            new ControlCore(ControlSettings.of(60), 60, Duration.ofSeconds(10), notices::add, (_, _) -> {});
    final List<FakeAgent> agents = new ArrayList<>();
    DoubleSupplier hostMs = () -> 2;
    double stepMs;
    int entities = 1000;
    boolean overlapping;
    int missed;
    double seconds;
    private double nextTick;

    static List<Strategy> lowMidHigh(double low, double mid, double high) {
        return List.of(Strategy.of("low", low, 0.3), Strategy.of("mid", mid, 0.7), Strategy.of("high", high, 1));
    }

    FakeAgent add(String name, List<Strategy> quotes) {
        return add(AgentProfile.named(name), quotes);
    }

    FakeAgent add(AgentProfile profile, List<Strategy> quotes) {
        agents.add(new FakeAgent(profile, quotes, core.modeOf(profile.name())));
        List<AgentLink> links = agents.stream().map(agent -> agent.link).toList();
        List<BitSet> all = IntStream.range(0, links.size())
                .mapToObj(i -> BitSet.valueOf(new long[] {(1L << i) - 1}))
                .toList();
        core.setAgents(overlapping ? new AgentSchedule(links, all, links.size()) : AgentSchedule.inSequence(links));
        return agents.getLast();
    }

    void advise(Heuristic... heuristics) {
        core.setHeuristics(Stream.of(heuristics)
                .map(heuristic -> new Extension<>("test", 0, heuristic, Settings.DEFAULTS))
                .toList());
    }

    void play(double duration) {
        for (double end = seconds + duration; seconds < end; ) {
            for (; nextTick <= seconds; nextTick += 0.05) {
                core.tick(nextTick);
            }
            frame();
        }
    }

    private void frame() {
        FrameSample sample = core.telemetry().claim();
        double agentsMs = 0;
        for (FakeAgent agent : agents) {
            agent.grant = requireNonNullElse(agent.link.takeGrant(), agent.grant);
            if (!agent.history.getLast().equals(agent.strategy())) {
                agent.history.add(agent.strategy());
            }
            agent.framesRun.merge(agent.strategy(), 1, Integer::sum);
            if (agent.levels.isEmpty() || agent.levels.getLast() != agent.grant.level()) {
                agent.levels.add(agent.grant.level());
            }
            double whole = agent.cost.applyAsDouble(agent.grant.quote());
            double millis = agent.amortised ? Math.min(whole, Math.max(0.01, agent.grant.millis())) : whole;
            FrameSample.AgentTime time = sample.add(agent.link, agent.grant, millis, 0);
            if (agent.amortised) {
                time.amortisedMs = millis;
                time.shareDone = millis / whole;
            }
            agentsMs = overlapping ? Math.max(agentsMs, millis) : agentsMs + millis;
        }
        sample.targetMs = core.target().millis();
        sample.steps = (int) Math.round(sample.targetMs / FRAME_MS);
        sample.stepMs = sample.steps * stepMs;
        sample.workMs = hostMs.getAsDouble() + sample.stepMs + agentsMs;
        sample.entities = entities;
        sample.loading = core.hints().isLoading();
        missed += sample.workMs > sample.targetMs ? 1 : 0;
        seconds += Math.max(sample.workMs, sample.targetMs) / 1e3;
        core.telemetry().send(sample);
    }

    @Override
    public void close() {
        core.close();
    }
}
