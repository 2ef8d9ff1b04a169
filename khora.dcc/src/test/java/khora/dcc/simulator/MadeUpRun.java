package khora.dcc.simulator;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import khora.api.agent.AgentProfile;
import khora.api.agent.Strategy;
import khora.api.control.AgentMode;
import khora.api.schedule.Schedule;
import khora.dcc.capture.Activity;
import khora.dcc.capture.CaptureWriter;
import khora.dcc.capture.CapturedFrame;
import khora.dcc.capture.CapturedRun;

/**
 * The frames of a run with one agent, whose true costs a test knows. A test sets the fields and adds frames, each of
 * which lasts 10 ms unless it is late.
 */
final class MadeUpRun {
    String name = "a";
    List<Strategy> strategies =
            List.of(Strategy.of("low", 1, 0.25), Strategy.of("mid", 2, 0.5), Strategy.of("high", 3, 1));
    int stepsPerSecond;

    String strategy = "low";
    Activity activity = Activity.RAN;
    AgentMode mode = AgentMode.LEARNING;
    double level;
    double quoteScale = 1;
    double hostMs = 1;
    double stepShare;
    double amortisedShare;
    double shareDone = 1;
    int steps = 1;
    double fps = 100;
    boolean loading;
    boolean late;
    String gameMode = Schedule.DEFAULT_MODE;
    Map<String, Double> readings = Map.of();

    final List<CapturedFrame> frames = new ArrayList<>();

    /** Adds frames in which the agent takes this long. */
    MadeUpRun add(int count, double millis) {
        Map<String, CapturedFrame.Quote> quotes = new HashMap<>();
        strategies.forEach(each -> quotes.put(
                each.name(),
                new CapturedFrame.Quote(
                        CapturedFrame.Quote.of(each).millis() * quoteScale,
                        CapturedFrame.Quote.of(each).quality())));
        CapturedFrame.AgentTime time = new CapturedFrame.AgentTime(
                activity,
                strategy,
                level,
                millis,
                millis * stepShare,
                millis * amortisedShare,
                shareDone,
                new CapturedFrame.Terms(quotes, mode, 1, -1));
        frames.addAll(Collections.nCopies(
                count,
                new CapturedFrame(
                        hostMs + millis,
                        time.stepMs(),
                        steps,
                        1e3 / fps,
                        fps,
                        500,
                        loading,
                        late,
                        gameMode,
                        readings,
                        activity == Activity.ABSENT ? Map.of() : Map.of(name, time))));
        return this;
    }

    MadeUpRun on(String next) {
        strategy = next;
        return this;
    }

    Path write(Path file) throws IOException {
        CaptureWriter.write(
                new CapturedRun(
                        stepsPerSecond,
                        1,
                        List.of(new CapturedRun.Agent(AgentProfile.named(name), strategies, Set.of())),
                        frames::stream),
                file);
        return file;
    }
}
