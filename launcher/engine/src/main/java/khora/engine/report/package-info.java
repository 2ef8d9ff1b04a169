/** What a run leaves behind: its statistics, its report and its events. */
package khora.engine.report;
