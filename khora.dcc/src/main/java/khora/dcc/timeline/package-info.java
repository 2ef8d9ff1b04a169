/** Writes a run down, whether real or simulated: as JSON, as CSV and as a plot. */
package khora.dcc.timeline;
