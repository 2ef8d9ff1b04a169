/** The cost profile, which carries what the DCC has measured from one run to the next. */
package khora.engine.cost;
