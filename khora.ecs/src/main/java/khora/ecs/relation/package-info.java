/** Links between entities: a table for each relation, outside the archetypes. */
package khora.ecs.relation;
