/** The world's state as a whole: exact copies in memory, and a hash. */
package khora.ecs.snapshot;
