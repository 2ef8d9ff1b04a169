package khora.plugins.audio;

import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import khora.api.agent.Agent;
import khora.api.agent.AgentContext;
import khora.api.agent.AgentProfile;
import khora.api.agent.Budget;
import khora.api.agent.Strategy;
import khora.api.agent.Workload;
import khora.api.audio.AudioDevice;
import khora.api.audio.AudioLane;
import khora.api.schedule.Phase;
import org.osgi.service.component.annotations.Component;

/**
 * Mixes the game's sound, with as many voices as the DCC has time for.
 *
 * <p>The mixing is a system, so that its cost is measured. When a frame is late, the device has its own thread mix instead, so the
 * music goes on through a loading screen. The frame only ever tries the lock between the two.
 */
@Component
public final class AudioAgent implements Agent {
    private static final List<Integer> VOICES = List.of(8, 16, 32, 64);
    private static final String PREFIX = "voices-";
    private static final double MILLIS_PER_VOICE = 0.004;

    private final ReentrantLock mixing = new ReentrantLock();
    private volatile int voices = VOICES.getFirst();

    /** Without a device nothing is mixed or measured, so the DCC must not expect to save time here. */
    private volatile boolean silent;

    private Runnable release = () -> {};

    @Override
    public AgentProfile profile() {
        return AgentProfile.named("audio").withPriority(0.25).withPhases(Phase.RENDER);
    }

    @Override
    public void join(AgentContext context) {
        AudioLane lane = context.service(AudioLane.class);
        AudioDevice device = lane.device().orElse(null);
        silent = device == null;
        if (device == null) {
            return;
        }
        Mixer mixer = new Mixer(lane, device);
        NewEffects effects = new NewEffects();
        context.schedule().system("audio").mutates(mixer).runOnce((_, _) -> {
            lane.takeEffects(effects);
            if (mixing.tryLock()) {
                try {
                    effects.handOver(mixer);
                    context.reportWorkload(mixer.mixWhatIsDue(voices));
                } finally {
                    mixing.unlock();
                }
            }
        });
        device.onRunningDry(() -> locked(() -> mixer.mixWhatIsDue(voices)));
        release = () -> {
            device.onRunningDry(null);
            locked(mixer::close);
        };
    }

    private void locked(Runnable work) {
        mixing.lock();
        try {
            work.run();
        } finally {
            mixing.unlock();
        }
    }

    /** The qualities are those of a crowded moment. Each doubling is heard less than the last. */
    @Override
    public List<Strategy> quote(Workload workload) {
        return VOICES.stream()
                .map(count -> Strategy.of(
                        PREFIX + count,
                        silent ? 0 : count * MILLIS_PER_VOICE,
                        1 - (4.0 / count - 4.0 / VOICES.getLast())))
                .toList();
    }

    @Override
    public void apply(Budget budget) {
        voices = Integer.parseInt(budget.strategy().substring(PREFIX.length()));
    }

    @Override
    public void leave() {
        release.run();
        release = () -> {};
    }
}
