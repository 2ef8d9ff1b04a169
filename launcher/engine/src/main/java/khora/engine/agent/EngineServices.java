package khora.engine.agent;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicInteger;
import khora.api.ecs.World;
import khora.api.game.Input;
import khora.api.render.Surface;
import khora.api.spi.HostedWorld;
import khora.api.spi.ScheduleControl;
import khora.engine.audio.AudioHost;
import khora.engine.settings.AgentSettings;
import khora.scheduler.Scheduler;

/**
 * The world, the scheduler, the surface, the input and the sound of one engine, which its game and its agents work with.
 *
 * @param visibleSprites what the renderer last reported
 */
public record EngineServices(
        World world,
        Scheduler scheduler,
        Surface surface,
        Input input,
        AudioHost audio,
        AgentSettings agentSettings,
        boolean allowsSimd,
        AtomicInteger visibleSprites) {
    public ScheduleControl scheduleControl() {
        return requireNonNull(((HostedWorld) world).scheduleState().control, "The engine is closed.");
    }
}
