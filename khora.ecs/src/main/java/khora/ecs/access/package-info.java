/** Reaching data without changing structure: who may touch what, lookups by entity, and transactions. */
package khora.ecs.access;
