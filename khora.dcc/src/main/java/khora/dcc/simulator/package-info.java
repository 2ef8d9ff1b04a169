/** Runs the real DCC against scripted costs on a virtual clock. Start at {@link khora.dcc.simulator.Simulator}. */
package khora.dcc.simulator;
