/**
 * Entities, components and queries. Start at {@link khora.api.ecs.World} and {@link khora.api.ecs.ComponentData}.
 */
package khora.api.ecs;
