/** The commands, their options and their output files. */
package khora.cli;
