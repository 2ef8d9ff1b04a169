/** The trace: everything in a run that followed the clock, a line of JSON per frame. {@code docs/formats.md} has the format. */
package khora.dcc.trace;
