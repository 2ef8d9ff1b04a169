/** An SLF4J provider that never makes its caller wait. */
package khora.cli.log;
