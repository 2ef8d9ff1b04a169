/** Calls into plugins that may throw, hang or talk nonsense. */
package khora.dcc.guard;
