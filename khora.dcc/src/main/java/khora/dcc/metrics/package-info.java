/** What the DCC remembers of recent frames. */
package khora.dcc.metrics;
