/** Decides when to arbitrate, with what margin, and issues the budgets. The DCC's thread owns all of it. */
package khora.dcc.negotiation;
