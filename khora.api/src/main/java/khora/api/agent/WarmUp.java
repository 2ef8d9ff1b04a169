package khora.api.agent;

import khora.api.ecs.World;
import khora.api.schedule.Schedule;

/**
 * An {@link Agent} whose systems are compiled before it joins a running game. New code starts in the interpreter, where one
 * sweep over a large world can take longer than a frame.
 *
 * {@snippet :
 * public void warmUp(World world, Schedule schedule) {
 *     for (int i = 0; i < 1000; i++) {
 *         world.spawn(new Position(i, 0), new Velocity(0, 0));
 *     }
 *     addSystems(schedule); // As join does with its context's schedule.
 * }
 * }
 */
public interface WarmUp {
    /**
     * Fills a scratch world and adds the agent's systems to its schedule. The engine runs up to 2,000 steps of them, and
     * throws the world away. About a thousand entities are enough, if they take every branch that real ones will.
     *
     * <p>Called on a thread of its own, before {@link Agent#join} and while frames run, and so are the systems. They must change
     * nothing outside their world. It is not called for an agent that is there before the first frame.
     */
    void warmUp(World world, Schedule schedule);
}
