/** Creates worlds. All else that a user needs is in {@link khora.api.ecs}. */
package khora.ecs;
