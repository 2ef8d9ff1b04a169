/** The world as its user sees it: checks that a call is allowed now, and passes it on. */
package khora.ecs.world;
