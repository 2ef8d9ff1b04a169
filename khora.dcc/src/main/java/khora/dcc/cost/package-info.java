/** What things cost: now, with another strategy, and with more entities. The DCC's thread owns all of it. */
package khora.dcc.cost;
