/** Keeps where the time of the latest and the worst frames went, for monitors and the report. */
package khora.engine.timing;
