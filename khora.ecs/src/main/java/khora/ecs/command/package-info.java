/**
 * Deferred changes. Each system has a {@code CommandBuffer} per worker; the {@code Fence} merges them by block, so the
 * outcome is the same however blocks were dealt to workers.
 */
package khora.ecs.command;
