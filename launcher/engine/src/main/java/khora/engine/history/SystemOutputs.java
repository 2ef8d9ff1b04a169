package khora.engine.history;

import java.util.ArrayList;
import java.util.List;
import khora.api.spi.StateDump;
import khora.api.spi.SystemProbe;
import org.jspecify.annotations.Nullable;

/** What the world looked like after each piece of one run of a frame. Dumps share what a piece has not written. */
final class SystemOutputs implements SystemProbe {
    enum Kind {
        START,
        SYSTEM,
        FENCE,
        MODE_ACTIONS,
        END
    }

    /** The world after one piece. The system is the one that ran last, or empty if none has. */
    record Output(
            Kind kind, long step, String system, @Nullable String agent, long commands, StateDump world) {}

    final List<Output> outputs = new ArrayList<>();
    private final Rewinder rewinder;
    private String lastSystem = "";

    SystemOutputs(Rewinder rewinder) {
        this.rewinder = rewinder;
        add(Kind.START, null, 0);
    }

    @Override
    public void afterSystem(String system, @Nullable String agent, long commands) {
        lastSystem = system;
        add(Kind.SYSTEM, agent, commands);
    }

    @Override
    public void afterFence() {
        add(Kind.FENCE, null, 0);
    }

    @Override
    public void afterModeActions() {
        add(Kind.MODE_ACTIONS, null, 0);
    }

    void end() {
        add(Kind.END, null, 0);
    }

    private void add(Kind kind, @Nullable String agent, long commands) {
        outputs.add(new Output(
                kind,
                rewinder.world.step(),
                lastSystem,
                agent,
                commands,
                rewinder.hosted.browser().dump()));
    }
}
