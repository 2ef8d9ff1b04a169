/**
 * A survivors-style game, written against the public API alone. Start at {@link khora.examples.swarm.Swarm}, which
 * registers everything; the components are in {@link khora.examples.swarm.Data}.
 *
 * <p>A fixed step runs {@code HeroController}, {@code RowOrder}, {@code Motion}, {@code EnemyGrid}, {@code Combat} and {@code Gun}.
 * {@code Lens} is the camera, and the classes named {@code Flow} build the draw lists. {@code Spacing} and
 * {@code Sparks} are agents: visual effects whose quality the engine trades against frame time.
 */
@NullMarked
package khora.examples.swarm;

import org.jspecify.annotations.NullMarked;
