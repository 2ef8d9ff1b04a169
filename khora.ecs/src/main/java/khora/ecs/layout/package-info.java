/**
 * Observes how components are used, and changes their layouts. {@code Census} publishes the figures and keeps the advice
 * that comes back; {@code Repacker} has a {@code Learner} per component weigh that advice against measured time.
 */
package khora.ecs.layout;
