/** The control loop, and the hand-offs between it and the frame thread. */
package khora.dcc;
