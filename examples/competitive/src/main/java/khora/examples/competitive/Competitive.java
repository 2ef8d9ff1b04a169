package khora.examples.competitive;

import java.util.List;
import java.util.Set;
import khora.api.control.Advice;
import khora.api.control.AgentStatus;
import khora.api.control.Heuristic;
import khora.api.control.Metric;
import khora.api.control.Telemetry;
import khora.api.control.Threshold;
import khora.api.settings.Setting;
import khora.api.settings.Settings;
import org.osgi.service.component.annotations.Component;

/** Holds the game's own frame rate, whatever the battery says, and favours the one agent that a player needs to win. */
@Component
public final class Competitive implements Heuristic {
    private static final Setting<String> AGENT = Setting.text("agent", "render");
    private static final Setting<Double> PRIORITY = Setting.number("priority_factor", 4, 1, 100);

    /** The agent is kept off its first strategy only while the second is expected to take at most this share of a frame. */
    private static final Setting<Double> SHARE = Setting.number("frame_share", 0.5, 0, 1);

    private static final double SHARE_SLACK = 0.1;

    /** A lower rate cools the processor at once, so taking the full rate straight back would make it oscillate. */
    private static final double COOLING_SECONDS = 10;

    private static final Set<String> IDLE_MODES = Set.of("menu", "paused", "background");

    private final Threshold affordable = new Threshold();
    private double hotAtSeconds = Double.NEGATIVE_INFINITY;

    @Override
    public List<Setting<?>> settings() {
        return List.of(AGENT, PRIORITY, SHARE);
    }

    @Override
    public Advice advise(Telemetry telemetry) {
        // A limit overrules every reason to relax, so it is this heuristic's job to step aside for the good ones.
        if (isHot(telemetry) || isIdle(telemetry)) {
            return Advice.NONE;
        }
        Settings settings = telemetry.settings();
        String name = settings.get(AGENT);
        Advice advice =
                Advice.because("competitive mode is on").limitRelaxation(1).scalePriority(name, settings.get(PRIORITY));
        AgentStatus agent = telemetry.agents().get(name);
        if (agent == null || agent.quotes().size() < 2) {
            return advice;
        }
        String second = agent.quotes().get(1).name();
        double share = agent.expectedMs(second) / telemetry.baseTargetMs();
        return affordable.isBelow(share, settings.get(SHARE), SHARE_SLACK)
                ? advice.boundAgent(name, second, null)
                : advice;
    }

    private boolean isHot(Telemetry telemetry) {
        double overLimit = telemetry
                .reading(Metric.CELSIUS_OVER_LIMIT)
                .orElse(telemetry.reading(Metric.CELSIUS).orElse(Double.NaN) - 100);
        if (overLimit >= 0 || telemetry.reading(Metric.THERMAL_THROTTLING).orElse(0) == 1) {
            hotAtSeconds = telemetry.seconds();
        }
        return telemetry.seconds() - hotAtSeconds < COOLING_SECONDS;
    }

    private static boolean isIdle(Telemetry telemetry) {
        return IDLE_MODES.contains(telemetry.mode())
                || telemetry.reading(Metric.WINDOW_HIDDEN).orElse(0) == 1;
    }
}
