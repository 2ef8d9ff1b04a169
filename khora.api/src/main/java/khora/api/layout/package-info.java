/** Advising on how components should lie in memory. */
package khora.api.layout;
