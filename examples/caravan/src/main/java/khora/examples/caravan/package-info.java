/** A story told by the ECS and the scheduler alone: bandits raid a caravan. */
@NullMarked
package khora.examples.caravan;

import org.jspecify.annotations.NullMarked;
