/** An agent as a third party would ship it: drop it into the running swarm, and the hero gets a frost nova. */
@NullMarked
package khora.examples.frost;

import org.jspecify.annotations.NullMarked;
