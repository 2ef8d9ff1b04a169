package khora.engine.agent;

import khora.api.ecs.World;
import khora.api.render.Surface;
import khora.scheduler.Scheduler;

/** What agents work with. */
public record Workshop(World world, Scheduler scheduler, Surface surface, InputState input) {}
