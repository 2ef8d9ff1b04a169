/**
 * The two files of a capture: a scenario, and a CSV with the frames of a real run. {@link
 * khora.dcc.capture.CaptureWriter} writes both, and {@link khora.dcc.capture.CaptureTable} reads the CSV for the
 * simulator.
 */
package khora.dcc.capture;
