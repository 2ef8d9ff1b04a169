/** Asks the heuristics, and combines what they say. */
package khora.dcc.analysis;
