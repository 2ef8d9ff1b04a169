/** Chooses one strategy per agent. Pure functions: no clock, no state. */
package khora.dcc.arbitration;
