/** Reads, edits and compares worlds by the names of their components, for tools. */
package khora.ecs.inspect;
