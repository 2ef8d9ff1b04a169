/** Runs frames again: to go to a step of the history, to show a reloaded game the same input, and to test that they repeat. */
package khora.engine.history;
