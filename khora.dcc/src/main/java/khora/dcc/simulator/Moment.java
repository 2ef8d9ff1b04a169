package khora.dcc.simulator;

/**
 * Where in its scenario a simulated frame begins.
 *
 * @param row the captured frame of that time, or 0 without a capture
 * @param repeated whether the frame before had the same row. A stall happens once, however long the real frame lasted
 */
record Moment(double seconds, int row, boolean repeated) {}
