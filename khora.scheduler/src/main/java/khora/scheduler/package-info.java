/** Runs a world's systems, frame by frame. */
package khora.scheduler;
