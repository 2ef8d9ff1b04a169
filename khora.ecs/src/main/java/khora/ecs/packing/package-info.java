/** Decides which small archetypes to lay side by side in a shared page. */
package khora.ecs.packing;
