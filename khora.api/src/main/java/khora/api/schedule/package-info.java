/** Systems, and the frame that runs them. Start at {@link khora.api.schedule.Schedule}. */
package khora.api.schedule;
