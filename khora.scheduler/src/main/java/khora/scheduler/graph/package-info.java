/** Turns declarations into an order: explicit edges first, then conflicts in the order of declaration. */
package khora.scheduler.graph;
