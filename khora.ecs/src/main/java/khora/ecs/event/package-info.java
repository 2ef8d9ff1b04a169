/** Typed events: a log of columns per type, and a position in it per reader. */
package khora.ecs.event;
