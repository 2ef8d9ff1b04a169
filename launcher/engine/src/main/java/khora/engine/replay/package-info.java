/** Records what followed the clock in a run, and plays it back. */
package khora.engine.replay;
