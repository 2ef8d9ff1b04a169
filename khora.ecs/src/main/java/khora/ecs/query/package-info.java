/**
 * Queries. A {@code Plan} is a set of terms resolved against a world; {@code RowFinder} turns it into {@code Ranges} of
 * rows; a {@code Pass} shows each range to a callback through one reused {@code RowBlock}.
 */
package khora.ecs.query;
