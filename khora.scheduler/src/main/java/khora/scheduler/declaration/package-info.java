/** Systems, agents and phases as they were declared. */
package khora.scheduler.declaration;
