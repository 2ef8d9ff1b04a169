/** Structural changes as a user means them: with their checks, their hooks and the hierarchy. */
package khora.ecs.entity;
