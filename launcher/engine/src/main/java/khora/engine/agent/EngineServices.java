package khora.engine.agent;

import java.util.concurrent.atomic.AtomicInteger;
import khora.api.ecs.World;
import khora.api.game.Input;
import khora.api.render.Surface;
import khora.scheduler.Scheduler;

/**
 * The world, the scheduler, the surface and the input of one engine, which its game and its agents work with.
 *
 * @param visibleSprites what the renderer last reported
 */
public record EngineServices(
        World world,
        Scheduler scheduler,
        Surface surface,
        Input input,
        boolean allowsSimd,
        AtomicInteger visibleSprites) {}
