/**
 * Runs the graph. A {@code Stage} is what lies between two fences; its {@code Node}s offer work, which the threads of a
 * {@code Crew} claim. Nothing here allocates in a frame without failures.
 */
package khora.scheduler.execution;
