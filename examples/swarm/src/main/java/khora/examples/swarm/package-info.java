/** A survivors-style game, written against the public API alone. Start at {@link khora.examples.swarm.Swarm}. */
@NullMarked
package khora.examples.swarm;

import org.jspecify.annotations.NullMarked;
