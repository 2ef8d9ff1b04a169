/** Flows: read-only projections of the world, cached by the epochs of their inputs. */
package khora.ecs.flow;
